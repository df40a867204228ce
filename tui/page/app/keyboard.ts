// The keyboard, from the table that the terminal also uses, and the help that lists it.

import { ARROW_KEYS, actionFor, bindingsFor, type LocalAction, STEERING_KEYS } from '../../../model/session/keys.ts';
import { isWelcoming } from '../play/welcome.ts';
import type { BoardClient } from './board-client.ts';
import { byId, element } from './dom.ts';
import { stepUnit } from './setting.ts';
import { currentTab } from './tabs.ts';

const STARTING_KEYS = [...STEERING_KEYS, 'enter', 'space'];
const PUNCTUATION: Record<string, string> = { Comma: ',', Period: '.' };

/** The control that a key stands for. */
const CONTROLS: Partial<Record<LocalAction['type'], string>> = {
  xray: 'xray',
  mute: 'mute',
  help: 'open-help',
  'save-trace': 'save-vcd',
};

export function mountKeyboard(board: BoardClient): void {
  let pointedAt: EventTarget | null = null;

  // A control that kept the focus after a click would take Space, Enter and the arrows from the game.
  addEventListener('mousedown', (event) => {
    const target = event.target as Element;
    pointedAt = target.closest('select, [type=range]');
    if (!target.closest('button') || target.closest('dialog, .cm-editor')) return;
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
  });

  addEventListener('keydown', (event) => {
    const key = nameOf(event);
    const target = event.target as HTMLElement;
    if (key === 'tab') pointedAt = null;
    if (event.ctrlKey || event.metaKey || event.altKey || (target !== pointedAt && takesKey(target, key))) return;
    const { view } = board;
    const action = view && actionFor(key, event.repeat, { view, unit: stepUnit.value, face: 'page' });
    const starts = isWelcoming.value && STARTING_KEYS.includes(key);
    // A held key does nothing more, but it must not scroll the page either.
    if (!action && !starts && !(event.repeat && STARTING_KEYS.includes(key))) return;
    event.preventDefault();
    if (target === pointedAt) target.blur();
    if (starts) byId('begin').click();
    else if (action && 'local' in action) perform(action.local);
    else if (action) {
      isWelcoming.value = false;
      board.send(action.command);
    }
  });

  byId('open-help').onclick = () => {
    const bindings = board.view ? bindingsFor(board.view, 'page') : [];
    const rows = bindings.map(({ label, help }) => [
      element('dt', {}, element('kbd', {}, label)),
      element('dd', {}, help),
    ]);
    byId('keys').replaceChildren(...rows.flat());
    byId<HTMLDialogElement>('help').showModal();
  };
}

/** A letter of another alphabet counts as the Latin one in its place, so that WASD steers on any layout. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (key === ' ') return 'space';
  if (/^[ -~]+$/.test(key)) return key.replace(/^Arrow/, '').toLowerCase();
  return PUNCTUATION[code] ?? code.replace(/^(Key|Digit)/, '').toLowerCase();
}

/** Whether the focused element has a use of its own for a key. */
function takesKey(target: Element, key: string): boolean {
  if (target.closest('dialog, select, input:not([type=range]), .cm-editor')) return true;
  if (ARROW_KEYS.some((arrow) => arrow === key)) return target.matches('[role=tab], [type=range], .memory ol');
  return (key === 'space' || key === 'enter') && target.matches('button, a, summary');
}

function perform(action: LocalAction): void {
  const control = CONTROLS[action.type];
  if (control) byId(control).click();
  else if (action.type === 'unit') stepUnit.value = action.unit;
  else if (action.type === 'inspector') currentTab.value = currentTab.value === 'look' ? 'play' : 'look';
  else if (action.type === 'ask') {
    currentTab.value = 'look';
    byId('until-signal').focus();
  }
}
