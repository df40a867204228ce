import { describe, expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board, parseScript } from '../../../model/index.ts';
import { reachable } from '../../../model/verify/coverage.ts';
import { expectAgreement } from '../support/cosim.ts';
import { reached, uncovered } from '../support/coverage.ts';

/** A timed move every 39,060 cycles. */
const QUICK_TIMER = 7;

const SCENARIOS = {
  'eats, turns, crashes and is reset': {
    timerShift: 0,
    text: `
      40000 tap up
      65000 tap right     # the first apple
      90000 tap up
      115000 tap left
      140000 tap right    # into its own neck, or with erratum E3 on into the wall
      210000 tap down     # after the end
      235000 press reset
      235003 release reset
      275000 tap down
      300000 end`,
  },
  'runs into the wall on timed moves': { timerShift: QUICK_TIMER, text: '5000 tap up\n400000 end' },
};

describe.for(['datasheet', 'silicon'])('%s', (name) => {
  const scripts = Object.values(SCENARIOS).map(({ timerShift, text }) =>
    parseScript(text, { chip: getChip(name, timerShift) }),
  );
  const gameAt = ({ chip, events }, cycle) => {
    const board = new Board({ chip });
    board.schedule(events);
    board.run(cycle);
    return { score: board.score, ...board.game };
  };

  test.for(Object.keys(SCENARIOS).map((title, n) => [title, scripts[n]]))(
    'the Verilog agrees in every register on a game that %s',
    async ([, script]) => {
      const { compared } = await expectAgreement(script);
      expect(compared).toEqual(expect.arrayContaining(script.chip.design.registers.map(({ path }) => path)));
      expect(compared.filter((signal) => signal.includes('.entry['))).toHaveLength(32);
    },
  );

  test('the games are what their titles say', () => {
    const [played, timed] = scripts;
    expect(gameAt(played, 89_000)).toMatchObject({ score: 1, phase: 'playing' });
    expect(gameAt(played, 209_000)).toMatchObject({ score: 1, phase: 'over' });
    expect(gameAt(played, played.end)).toMatchObject({ score: 0, phase: 'playing', head: { x: 2, y: 9 } });
    expect(gameAt(timed, timed.end)).toMatchObject({ phase: 'over', head: { x: 2, y: 0 } });
  });

  test('they reach all 11 states, and every transition that the description has', () => {
    const inCore = (items) => [...items].filter((item) => item.includes('game_core.state'));
    expect(inCore(reached(scripts).states)).toHaveLength(11);
    expect(uncovered(scripts)).toEqual([]);
    expect(reached(scripts).transitions).toEqual(reachable(getChip(name).design).transitions);
  });
});
