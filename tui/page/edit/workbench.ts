// Change it: a tab for each file over the editor, with the compiler's complaints marked on their lines.

import type { Diagnostic } from '../../../model/verilog/diagnostic.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element, fill, setText } from '../app/dom.ts';
import { markSelected, moveByArrows } from '../app/tabs.ts';
import { mountBuildStatus } from './build-status.ts';
import type { Builder } from './builder.ts';
import { mountChallenges } from './challenge-list.ts';
import { originalOf } from './draft.ts';
import { draft, editFile } from './draft-store.ts';
import { Editor, type Mark } from './editor.ts';
import { mountProjectButtons } from './project-buttons.ts';
import { signalHover } from './signal-hover.ts';

export function mountWorkbench(board: BoardClient, builder: Builder): void {
  const editor = new Editor(byId('editor'), onEdit, signalHover(board));
  let shown = '';
  let isTyping = false;

  function onEdit(path: string, text: string): void {
    isTyping = true;
    editFile(path, text);
    isTyping = false;
  }

  function showFile(path: string): void {
    shown = path;
    editor.show(path, draft.value.files[path]);
    editor.mark(marksIn(path));
    drawTabs();
    byId('files').querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  function showPlace({ file = '', line = 1 }: Pick<Diagnostic, 'file' | 'line'>): void {
    if (!Object.hasOwn(draft.value.files, file)) return;
    showFile(file);
    editor.goTo(line);
  }

  function marksIn(path: string): Mark[] {
    const state = builder.state.value;
    const severity = state.type === 'failed' ? 'error' : 'warning';
    const all = state.type === 'failed' ? [state.error] : state.type === 'running' ? state.warnings : [];
    return all.filter(({ file }) => file === path).map(({ line = 1, message }) => ({ line, message, severity }));
  }

  function drawTabs(): void {
    const { chip, files } = draft.value;
    const make = () => element('button', { type: 'button', role: 'tab' });
    fill(byId('files'), Object.keys(files), make, (tab, path) => {
      setText(tab, path);
      markSelected(tab, path === shown);
      tab.classList.toggle('edited', files[path] !== originalOf(chip).files[path]);
      tab.classList.toggle('faulty', marksIn(path)[0]?.severity === 'error');
      tab.onclick = () => showFile(path);
    });
  }

  draft.follow(({ chip, files }) => {
    const paths = Object.keys(files);
    const first = paths.find((path) => files[path] !== originalOf(chip).files[path]) ?? paths.find(isCore) ?? paths[0];
    if (isTyping) drawTabs();
    else showFile(paths.includes(shown) ? shown : first);
  });
  builder.state.follow(({ type }) => {
    drawTabs();
    // The old marks stay until there is news. CodeMirror also takes no change in the middle of one of its own.
    if (type !== 'reading' && type !== 'fetching') queueMicrotask(() => editor.mark(marksIn(shown)));
  });
  byId('editor').addEventListener('focusin', () => builder.warmUp());
  moveByArrows(byId('files'));
  mountBuildStatus(board, builder, showPlace);
  mountChallenges(showPlace);
  mountProjectButtons();
}

/** The game's rules are the best place to start reading. */
function isCore(path: string): boolean {
  return path.endsWith('_core.v');
}
