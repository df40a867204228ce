import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { parseScript } from '../../../model/index.ts';
import { Design } from '../../../model/kit/design.ts';
import { constant, mux, when } from '../../../model/kit/index.ts';
import { reachable } from '../../../model/verify/coverage.ts';
import { reached, uncovered } from '../support/coverage.ts';

const transitionsOf = ({ transitions }, machine) =>
  [...transitions].filter((item) => item.includes(machine)).map((item) => item.replace(/^\S+ /, ''));

test.for([
  ['datasheet', ['SETUP_LOAD → SCAN']],
  ['silicon', ['SETUP_LOAD → IDLE', 'OVER → CHECK']],
])("the description of %s gives the state table's transitions", ([name, own]) => {
  const shared = `SETUP_LOAD → SETUP_SEND, SETUP_SEND → SETUP_LOAD, IDLE → CHECK, CHECK → SCAN, CHECK → PUSH,
    PUSH → ADVANCE, ADVANCE → SCAN, ADVANCE → POP, POP → SCAN, SCAN → SEND, SEND → OVER, SEND → IDLE, SEND → LATCH,
    SEND → SCAN, LATCH → SCAN`.split(/,\s+/);
  const all = reachable(getChip(name).design);
  expect(transitionsOf(all, 'game_core').sort()).toEqual([...shared, ...own].sort());
  expect(transitionsOf(all, 'spi_driver')).toHaveLength(7);
});

test("the arcade chip's description shows that SELECT acts only while the game rests", () => {
  const { transitions } = reachable(getChip('arcade').design);
  expect(transitions.size).toBe(49);
  expect(transitions).toContain('game_core.state PLAY → TITLE');
  for (const from of ['CLEAR', 'HATCH', 'CHECK', 'RETRACT', 'ADVANCE', 'SPAWN']) {
    expect(transitions).not.toContain(`game_core.state ${from} → TITLE`);
  }
});

test('a transition counts only from where its conditions let it, and only if no later one overrides it', () => {
  const design = new Design('top', (m) => {
    const go = m.input('go', 1);
    const state = m.stateMachine('state', ['A', 'B', 'C', 'D', 'ORPHAN']);
    m.always(() => {
      when(state.is('A').and(go), () => state.set(mux(go, constant(3, 1), 2)));
      when(state.is('B').or(state.is('C')), () => state.goTo('ORPHAN'));
      when(state.ne(0), () => state.goTo('D'));
      state.match({ ORPHAN: () => state.goTo('A') });
    });
  });
  expect(transitionsOf(reachable(design), 'state').sort()).toEqual(['A → B', 'A → C', 'B → D', 'C → D']);
  expect(reachable(design).states).not.toContain('state ORPHAN');
});

test('what a script misses is listed, and a reset is no transition', () => {
  const script = parseScript('20000 press reset\n20001 release reset\n60000 end');
  expect(uncovered([script])).toContain('snake_top.game_core.state OVER');
  expect(uncovered([script])).toContain('snake_top.game_core.state IDLE → CHECK');
  expect(transitionsOf(reached([script]), 'game_core').filter((item) => item.endsWith('SETUP_LOAD'))).toEqual([
    'SETUP_SEND → SETUP_LOAD',
  ]);
});
