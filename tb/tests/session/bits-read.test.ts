import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { concat, constant, when } from '../../../model/kit/index.ts';
import { bitsRead } from '../../../model/session/bits-read.ts';
import { ownChip } from '../support/session.ts';

const inputsOf = ({ design }) => bitsRead(design, design.signal('ui_in'));
const padded = (value) => concat(constant(8 - value.width, 0), value);

test('our chips read their buttons and no other input', () => {
  expect(['datasheet', 'silicon', 'arcade'].map((name) => inputsOf(getChip(name)))).toEqual([0x0f, 0x0f, 0x3f]);
});

test.for([
  ['a slice of a wire that inverts it', 0x40, (m, ui_in) => padded(m.wire('keys', ui_in.not()).bit(6))],
  ['part of a concatenation', 0x81, (_, ui_in) => padded(concat(ui_in, ui_in).bits(8, 7))],
  ['a sum', 0x3c, (_, ui_in) => padded(ui_in.bits(5, 2).add(1))],
  ['a bit chosen as it runs', 0xff, (_, ui_in) => padded(ui_in.bit(ui_in.bits(2, 0)))],
  [
    'a condition, but not in a wire that nothing reads',
    0x80,
    (m, ui_in) => {
      const count = m.reg('count', 8, 0);
      m.wire('_unused', ui_in.eq(0));
      m.always(() => when(ui_in.bit(7), () => count.set(count.add(1))));
      return count;
    },
  ],
])('the bits read are found in %s', ([, mask, describe]) => {
  expect(inputsOf(ownChip(describe))).toBe(mask);
});
