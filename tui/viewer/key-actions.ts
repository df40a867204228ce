// What the keys do to the terminal viewer. Which key does what is in the session's table, which the page shares.

import { InputError } from '../../model/errors.ts';
import { actionFor, type LocalAction } from '../../model/session/keys.ts';
import { scrollMemory } from './memory-view.ts';
import { showInspector } from './questions.ts';
import type { Controls } from './viewer-state.ts';

export function pressKey(controls: Controls, key: string, isRepeat: boolean): void {
  const { state } = controls;
  const action = actionFor(key, isRepeat, { view: state.view, unit: state.unit, face: 'terminal' });
  if (action && 'local' in action) act(controls, action.local);
  else if (action) {
    const { command } = action;
    controls.send(command.type === 'tap' && state.holdsNext ? { ...command, type: 'press' } : command);
    state.holdsNext = false;
  }
}

function act(controls: Controls, action: LocalAction): void {
  const { state, send } = controls;
  const { view } = state;
  switch (action.type) {
    case 'unit':
      state.unit = action.unit;
      break;
    case 'inspector':
      showInspector(controls, !state.inspector);
      break;
    case 'xray':
      if (view.whyNoGame) throw new InputError(`the x-ray needs to read the game, but ${view.whyNoGame}`);
      state.xray = !state.xray;
      break;
    case 'hold-next':
      state.holdsNext = !state.holdsNext;
      break;
    case 'scroll':
      state.scroll += action.by;
      break;
    case 'next-memory':
      state.memory = { index: state.memory.index + 1 };
      break;
    case 'scroll-memory':
      scrollMemory(state, action.by, send);
      break;
    case 'zoom':
      state.zoom++;
      break;
    case 'ask':
      state.dialog = { kind: 'question', about: action.about, text: '' };
      break;
    case 'choose-chip':
      state.dialog = { kind: 'chip', choice: view.chips.indexOf(view.chip) };
      break;
    case 'help':
    case 'messages':
      state.dialog = { kind: action.type };
      break;
    case 'save-trace':
      controls.saveTrace();
      break;
    case 'quit':
      controls.quit();
  }
}
