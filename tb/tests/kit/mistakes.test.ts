import { expect, test } from 'vitest';
import { DesignError } from '../../../model/errors.ts';
import { Design } from '../../../model/kit/design.ts';
import { concat, when } from '../../../model/kit/index.ts';

const buffer = (m) => m.output('out', m.input('in', 4));

test.for([
  ['width mismatch: a has 4 bits but b has 5', (m) => m.input('a', 4).add(m.input('b', 5))],
  ['width mismatch: 16 does not fit the 4 bits of r', (m) => m.reg('r', 4, 16)],
  ['width mismatch: r has 4 bits but a has 1', (m) => m.always(() => m.reg('r', 4, 0).set(m.input('a', 1)))],
  ['width mismatch: a condition has 1 bits but a has 2', (m) => m.always(() => when(m.input('a', 2), () => {}))],
  ['width mismatch: u.in has 4 bits but a has 3', (m) => m.instance('u', buffer, { in: m.input('a', 3) })],
  ['width mismatch: the address of ram has 2 bits but a has 3', (m) => m.memory('ram', 8, 4).read(m.input('a', 3))],
  ['a has 4 bits, so [4:0] is out of range', (m) => m.input('a', 4).bits(4, 0)],
  ['r is 65537 bits wide', (m) => m.reg('r', 65_537, 0)],
  ['concat(a, b) is 65537 bits wide', (m) => concat(m.input('a', 65_536), m.input('b', 1))],
  ['w has two drivers', (m) => m.wire('w', m.input('a', 1)).assign(0)],
  ['w has no driver', (m) => m.wire('w', 1)],
  ['u.in has no driver', (m) => m.instance('u', buffer, {})],
  ['there is no port u.typo', (m) => m.instance('u', buffer, { typo: 0 })],
  ['the output u.out must drive a wire', (m) => m.instance('u', buffer, { in: 0, out: m.reg('r', 4, 0) })],
  ['r is declared twice', (m) => [m.reg('r', 1, 0), m.wire('r', 1)]],
  ['r is used in a statement outside always()', (m) => m.reg('r', 1, 0).set(1)],
  ['ram has 0 words', (m) => m.memory('ram', 8, 0)],
  ['r has no driver', (m) => m.output('out', m.reg('r', 1, 0))],
  ['ram has no driver', (m) => m.memory('ram', 8, 3)],
  [
    'the when() on a has had its otherwise()',
    (m) =>
      m.always(() => {
        const chain = when(m.input('a', 1), () => {});
        chain.otherwise(() => {});
        chain.otherwise(() => {});
      }),
  ],
  [
    'r has two drivers',
    (m) => {
      const r = m.reg('r', 1, 0);
      m.always(() => r.set(0));
      m.always(() => when(r, () => r.set(1)));
    },
  ],
  [
    'combinational loop: w reads u.out reads u.in reads w',
    (m) => {
      const w = m.wire('w', 4);
      m.instance('u', buffer, { in: w.add(1), out: w });
    },
  ],
])('a design mistake names its signal: %s', ([message, describe]) => {
  expect(() => new Design('top', describe)).toThrow(DesignError);
  expect(() => new Design('top', describe)).toThrow(message);
  expect(() => new Design('top', describe)).toThrow(/^\S.*mistakes\.test\.ts:\d+: /);
});
