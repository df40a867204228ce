// Look inside: the inspector's parts, running until a signal changes, and saving and opening games.

import type { View } from '../../../model/session/protocol.ts';
import { type BoardClient, boardIdOf } from '../app/board-client.ts';
import { byId, setText } from '../app/dom.ts';
import { reporting } from '../app/notices.ts';
import { currentTab } from '../app/tabs.ts';
import { pickFiles, type ScriptFile, saveFile } from '../app/user-files.ts';
import { showMachines } from './machines.ts';
import { showMemories } from './memories.ts';
import { showRegisters } from './register-list.ts';
import { mountSignalList } from './signal-list.ts';
import { showWords } from './spi-words.ts';
import { WavePanel } from './wave-panel.ts';

export function mountInspector(board: BoardClient, openScript: (script: ScriptFile) => Promise<void> | void): void {
  mountSignalList(board);
  const waves = new WavePanel(board);
  /** The view on show, and the one before the last step, against which changes are marked. */
  let shown: View | undefined;
  let before: View | undefined;

  currentTab.follow((tab) => board.want('inspect', tab === 'look'));
  board.on('view', (view) => {
    const { inspection } = view;
    if (!inspection) return;
    if (!view.paused || !shown || boardIdOf(shown) !== boardIdOf(view)) before = undefined;
    else if (view.cycle !== shown.cycle) before = shown.paused ? shown : undefined;
    shown = view;
    showMachines(board, inspection, before?.inspection);
    showRegisters(inspection, before?.inspection, (name) => waves.add(name));
    showMemories(board, inspection, before?.inspection);
    showWords(inspection);
    setText('omitted', inspection.omitted > 0 ? `${inspection.omitted} more are left out. Add them as waves.` : '');
    waves.update(view, inspection);
  });
  mountUntil(board);
  mountSaving(board);
  byId('open-script').onclick = reporting(async () => {
    const [file] = await pickFiles({ accept: '.stim,.txt' });
    if (file) await openScript({ text: await file.text(), file: file.name });
  });
}

function mountUntil(board: BoardClient): void {
  byId('until').onsubmit = (event) => {
    event.preventDefault();
    const [signal, typed] = ['until-signal', 'until-value'].map((id) => byId<HTMLInputElement>(id).value.trim());
    const value = typed === '' ? undefined : Number.isSafeInteger(Number(typed)) ? Number(typed) : typed;
    board.send({ type: 'until', signal, value });
  };
}

function mountSaving(board: BoardClient): void {
  const name = (extension: string): string => `${board.view?.chip}-${board.view?.cycle}.${extension}`;
  byId('save-script').onclick = () => board.send({ type: 'script' });
  byId('save-vcd').onclick = () => board.send({ type: 'trace' });
  board.on('script', ({ text }) => saveFile(name('stim'), text));
  board.on('trace', ({ vcd }) => saveFile(name('vcd'), vcd));
}
