// Shows a view.

import type { View } from '../../model/session/protocol.ts';
import { formatClock, formatCycle, formatScore, formatSpeed, phaseHint, remarks } from '../../model/session/wording.ts';
import { type Part, partsOf } from '../../model/session/xray.ts';
import { byId, fill, setText } from './elements.ts';

export function show(view: View, xray: boolean, error: string): void {
  const { scoreBcd, buttons } = view;
  const scorePins = Array.from({ length: 8 }, (_, n): Part => ((scoreBcd << n) & 0x80 ? 'lit' : 'unlit'));
  fill('panel', 'i', partsOf(view, xray).flat(), light);
  fill('bcd', 'i', scorePins, light);
  fill('states', 'li', view.states, (item, state) => {
    if (item.textContent !== state) item.textContent = state;
    item.setAttribute('aria-current', String(state === view.state));
  });
  setText('score', formatScore(view));
  setText('clock', formatClock(view));
  setText('cycle', formatCycle(view.cycle));
  setText('connection', view.clients > 1 ? `live, ${view.clients} clients` : 'live');
  setText('pause', view.paused ? 'Run' : 'Pause');
  byId('autopilot').ariaPressed = String(view.autopilot);
  byId('xray').ariaPressed = String(xray);
  byId('mute').hidden = !view.hasSpeaker;
  for (const button of document.querySelectorAll<HTMLElement>('[data-button]')) {
    button.hidden = !buttons.some((name) => name === button.dataset.button);
  }
  choose('chip', view.chip, view.chip);
  choose('speed', String(view.speed), formatSpeed(view.speed));
  showBanner(view, error);
}

function light(led: Element, part: Part): void {
  const className = part === 'unlit' ? 'led' : part === 'lit' ? 'led lit' : `led lit ${part}`;
  if (led.className !== className) led.className = className;
}

/** Only when the board's own value changes, so that an open menu is left alone. */
function choose(id: string, value: string, label: string): void {
  const menu = byId<HTMLSelectElement>(id);
  if (menu.dataset.shown === value) return;
  if (![...menu.options].some((option) => option.value === value)) menu.add(new Option(label, value));
  menu.dataset.shown = value;
  menu.value = value;
}

function showBanner(view: View, error: string): void {
  const advice = error || remarks(view).join('; ');
  const hint = view.paused || advice ? { title: view.paused ? 'CLOCK STOPPED' : '', advice } : phaseHint(view);
  byId('banner').hidden = !hint;
  setText('headline', hint?.title ?? '');
  setText('advice', hint?.advice ?? '');
}
