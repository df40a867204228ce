import { CLOCK_HZ } from '../board/clock.ts';
import { selectSignals } from '../formats/vcd/selection.ts';
import { VcdWriter } from '../formats/vcd/writer.ts';
import type { BoardHistory } from './board-history.ts';
import { SLICE_CYCLES } from './run-control.ts';

const LONGEST_TRACE = 5 * CLOCK_HZ;
const MOST_PICTURES = 20;

/** The recent past as `run --vcd` would write it. It is replayed on another board, so this one may go on meanwhile. */
export function* recentTrace(history: BoardHistory): Generator<void, string, void> {
  const end = history.board.cycle;
  const board = history.fork(LONGEST_TRACE, MOST_PICTURES);
  const decoder = new TextDecoder();
  let text = '';
  const writer = new VcdWriter(board, selectSignals(board.chip), (bytes) => {
    text += decoder.decode(bytes);
  });
  while (board.cycle < end) {
    board.run(Math.min(SLICE_CYCLES, end - board.cycle));
    yield;
  }
  writer.close();
  return text;
}
