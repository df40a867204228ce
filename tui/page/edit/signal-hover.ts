// While the clock is stopped, pointing at a name in the source shows its value in each instance of that module.

import type { Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { MOST_PEEKS } from '../../../model/session/protocol-constants.ts';
import { formatValue } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { element } from '../app/dom.ts';
import { signalPaths } from '../inspect/signal-list.ts';
import { draft } from './draft-store.ts';
import { pathsOfName } from './source-names.ts';

const MOST_SHOWN = Math.min(16, MOST_PEEKS);

export function signalHover(board: BoardClient): Extension {
  return hoverTooltip(async ({ state }, position) => {
    const word = state.wordAt(position);
    if (!word) return null;
    const paths = pathsOfName(state.doc.toString(), word, draft.value.files, signalPaths.value).slice(0, MOST_SHOWN);
    if (paths.length === 0) return null;
    const text = board.view?.paused ? await valuesOf(board, paths) : 'Stop the clock to see its value.';
    const create = () => ({ dom: element('div', { className: 'signal-values' }, text) });
    return { pos: word.from, end: word.to, above: true, create };
  });
}

async function valuesOf(board: BoardClient, signals: readonly string[]): Promise<string> {
  const { values } = await board.request({ type: 'peek', signals }, 'values');
  return values.map((value) => `${value.path.split('.').slice(-2).join('.')} = ${formatValue(value)}`).join('\n');
}
