import { CLOCK_HZ } from '../board/clock.ts';
import { selectSignals } from '../formats/vcd/selection.ts';
import { VcdWriter } from '../formats/vcd/writer.ts';
import type { BoardHistory } from './board-history.ts';
import { SliceSize, type Work } from './slice-size.ts';

const LONGEST_TRACE = 5 * CLOCK_HZ;
const MOST_PICTURES = 20;
/** A design whose pins are never still would fill gigabytes in `LONGEST_TRACE`. */
const MOST_CHARACTERS = 6_000_000;

/** The recent past as `run --vcd` would write it. It is replayed on another board, so this one may go on meanwhile. */
export function* recentTrace(history: BoardHistory): Work<string> {
  const { cycle: end, frames } = history.board;
  const slice = new SliceSize();
  const decoder = new TextDecoder();
  // If the text grows too long, the cycles that did fit say how much later to start.
  for (let span = LONGEST_TRACE, start = 0; ; start = end - span) {
    const board = history.fork((past) => past.cycle <= end - span || past.frames <= frames - MOST_PICTURES, end);
    while (board.cycle < start) yield slice.runTowards(board, start);
    const first = board.cycle;
    let text = '';
    const writer = new VcdWriter(board, selectSignals(board.chip), (bytes) => {
      text += decoder.decode(bytes);
    });
    while (board.cycle < end && text.length <= MOST_CHARACTERS) yield slice.runTowards(board, end);
    writer.close();
    if (text.length <= MOST_CHARACTERS || end - first <= 1) return text;
    span = Math.max(1, Math.floor(((board.cycle - first) * MOST_CHARACTERS) / text.length / 2));
  }
}
