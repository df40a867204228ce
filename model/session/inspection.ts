// The values inside a chip, as clients are told them. It all derives from the design, whichever design it is.

import type { Board } from '../board/board.ts';
import { labelsOf } from '../kit/labels.ts';
import type { Signal } from '../kit/signal.ts';
import type { BoardHistory } from './board-history.ts';
import { outlineOf } from './design-outline.ts';
import type { Inspection, NamedValue, ValueView } from './protocol.ts';
import { MEMORY_WINDOW } from './protocol-constants.ts';
import { labelFor, read } from './signal-values.ts';

const MOST_LISTED_LABELS = 256;

/** `windows` has the first address to show of each memory, by path, where a client has chosen one. */
export function inspect({ board, monitor }: BoardHistory, windows?: ReadonlyMap<string, number>): Inspection {
  const { machines, modules, memories, omitted } = outlineOf(board.chip);
  return {
    machines: machines.map(({ signal, ...machine }) => ({ ...machine, value: board.peek(signal) })),
    modules: modules.map(({ name, registers }) => ({
      name,
      registers: registers.map(({ name, signal }) => ({ name, ...viewValue(board, signal), labels: listOf(signal) })),
    })),
    memories: memories.map(({ memory: { width, words }, path, pointers }) => {
      const pointed = pointers.length > 0 ? board.peek(pointers[0].signal) : 0;
      const start = Math.max(
        0,
        Math.min(windows?.get(path) ?? pointed - (pointed % MEMORY_WINDOW), words.length - MEMORY_WINDOW),
      );
      return {
        path,
        width,
        depth: words.length,
        start,
        words: words.slice(start, start + MEMORY_WINDOW).map((word) => read(board, word)),
        pointers: pointers.map(({ name, signal }) => ({ name, value: board.peek(signal) })),
      };
    }),
    omitted,
    words: monitor.words,
    waves: monitor.points,
  };
}

/** A name that fits no signal, or several, is left out. */
export function peekAll(board: Board, names: readonly string[]): NamedValue[] {
  return names.flatMap((name) => {
    const signal = board.chip.design.find(name);
    return signal ? { name, path: signal.path, ...viewValue(board, signal) } : [];
  });
}

function viewValue(board: Board, signal: Signal): ValueView {
  const value = read(board, signal);
  return { width: signal.width, value, label: labelFor(signal, value) };
}

/** Labels with gaps between them, as one-hot states have, make no list. */
function listOf(signal: Signal): readonly string[] | undefined {
  const labels = labelsOf(signal);
  return labels && labels.length <= MOST_LISTED_LABELS && Array.from(labels).every(Boolean) ? labels : undefined;
}
