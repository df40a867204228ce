// Look inside: the inspector's parts, running until a signal changes, and saving and opening games.

import { LastStep } from '../../../model/session/view-changes.ts';
import type { BoardClient } from '../app/board-client.ts';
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
  const lastStep = new LastStep();

  currentTab.follow((tab) => board.want('inspect', tab === 'look'));
  board.on('view', (view) => {
    const { inspection } = view;
    const before = lastStep.inspectionBefore(view);
    if (!inspection) return;
    showMachines(board, inspection, before);
    showRegisters(inspection, before, (name) => waves.add(name));
    showMemories(board, inspection, before);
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
    const [signal, value] = ['until-signal', 'until-value'].map((id) => byId<HTMLInputElement>(id).value.trim());
    board.send({ type: 'until', signal, value: value || undefined });
  };
}

function mountSaving(board: BoardClient): void {
  const name = (extension: string): string => `${board.view?.chip}-${board.view?.cycle}.${extension}`;
  byId('save-script').onclick = () => board.send({ type: 'script' });
  byId('save-vcd').onclick = () => board.send({ type: 'trace' });
  board.on('script', ({ text }) => saveFile(name('stim'), text));
  board.on('trace', ({ vcd }) => saveFile(name('vcd'), vcd));
}
