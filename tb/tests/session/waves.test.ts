import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Board, parseScript } from '../../../model/index.ts';
import { BoardHistory } from '../../../model/session/board-history.ts';
import { replayWaves } from '../../../model/session/wave-replay.ts';
import { stoppedSession } from '../support/session.ts';

const SCRIPT = parseScript('50000 tap down\n120000 tap right\n150000 tap reset\n300000 end');
const SIGNALS = ['game_core.state', 'MAX_CLK', 'ui_in', 'game_timer.count', 'food_lfsr.lfsr', 'game_core.ahead'];

/** Each signal's value after each cycle's edge, read one cycle at a time. */
function valuesByHand() {
  const board = new Board({ skip: false });
  board.schedule(SCRIPT.events);
  const values = SIGNALS.map(() => new Uint32Array(SCRIPT.end));
  for (let cycle = 0; cycle < SCRIPT.end; cycle++) {
    board.run(1);
    for (const [n, signal] of SIGNALS.entries()) values[n][cycle] = board.peek(signal);
  }
  return values;
}

function finish(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

test('at any zoom a wave is exact, but for columns that really have three changes or more', () => {
  const expected = valuesByHand();
  const history = new BoardHistory(SCRIPT);
  Array.from(history.seek(200_000));
  const cycle = fc.nat(SCRIPT.end);
  const property = fc.property(cycle, cycle, fc.constantFrom(1, 3, 10, 100, 2000), (one, other, columns) => {
    const [from, end] = [Math.min(one, other), Math.max(one, other) + 1];
    const { to, waves } = finish(replayWaves(history, { signals: SIGNALS, from, to: end, columns }));
    const span = Math.ceil((end - from) / columns);
    for (const [n, { changes }] of waves.entries()) {
      expect(changes.length).toBeLessThanOrEqual(2 * columns);
      expect(changes[0]?.[0] ?? to).toBe(from);
      const wrong = changes.filter(([start, value], k) => {
        if (value !== null) return expected[n].subarray(start, changes[k + 1]?.[0] ?? to).some((is) => is !== value);
        const columnStart = start - ((start - from) % span);
        const column = expected[n].subarray(columnStart, columnStart + span);
        const count = column.filter((is, at) => columnStart + at === from || is !== expected[n][columnStart + at - 1]);
        return count.length < 3 || changes[k + 1][0] >= columnStart + span;
      });
      expect(wrong).toEqual([]);
    }
  });
  fc.assert(property, { numRuns: 25, examples: [[0, SCRIPT.end - 1, 3]] });
  expect(history.board.cycle).toBe(200_000);
});

test('waves are cut to the history, name their values, and refuse an unknown signal', async () => {
  const { send, next, refusal } = await stoppedSession(parseScript('100 end'));
  send({ type: 'waves', signals: ['game_core.heading'], from: -50, to: 1e9 });
  expect(await next('waves')).toMatchObject({ from: 0, to: 100, waves: [{ width: 2, changes: [[0, 3, 'EAST']] }] });
  expect(await refusal({ type: 'waves', signals: ['game_tik'], from: 0, to: 1 })).toContain('did you mean "game_tick"');
});
