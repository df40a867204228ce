// The page: keys, touches and menus become commands, and views are shown.

import type { ChipName } from '../../model/game/chips.ts';
import { type Message, SPEEDS, UNITS, type Unit, type View } from '../../model/session/protocol.ts';
import { remoteLink } from '../../model/session/remote-link.ts';
import { formatSpeed } from '../../model/session/wording.ts';
import { show } from './display.ts';
import { byId, setText } from './elements.ts';
import { Speaker } from './speaker.ts';

const ERROR_MS = 5000;
const SWIPE_PIXELS = 24;

/** What each key presses: a button of the board, or a control of the page. */
const BUTTON_KEYS = new Map(
  Object.entries({
    up: ['arrowup', 'w'],
    left: ['arrowleft', 'a'],
    down: ['arrowdown', 's'],
    right: ['arrowright', 'd'],
    reset: ['r'],
    start: ['enter'],
    select: ['backspace'],
  }).flatMap(([button, keys]) => keys.map((key) => [key, button])),
);
const CONTROL_KEYS = new Map(
  Object.entries({ ' ': 'pause', p: 'pause', ',': 'back', '.': 'step', x: 'xray', o: 'autopilot', m: 'mute' }),
);

const speaker = new Speaker();
const [chipMenu, unitMenu, speedMenu] = ['chip', 'unit', 'speed'].map((id) => byId<HTMLSelectElement>(id));
let view: View | undefined;
let xray = false;
let isMuted = false;
let error = '';
let errorTimer = 0;

const link = remoteLink(() => new WebSocket(`${location.origin.replace('http', 'ws')}/${location.search}`), {
  receive,
  onRestart() {},
  onOpen() {
    document.body.classList.add('live');
    link.send({ type: 'listen', on: !isMuted });
  },
  onLost() {
    document.body.classList.remove('live');
    setText('connection', 'reconnecting');
  },
});

function receive(message: Message): void {
  if (message.type === 'sound') speaker.play(message);
  else if (message.type === 'view') {
    if (!view) for (const chip of message.chips) chipMenu.add(new Option(chip));
    view = message;
  } else if (message.type === 'error') {
    error = message.message;
    clearTimeout(errorTimer);
    errorTimer = window.setTimeout(() => {
      error = '';
      redraw();
    }, ERROR_MS);
  }
  if (message.type !== 'sound') redraw();
}

function redraw(): void {
  if (view && document.body.classList.contains('live')) show(view, xray, error);
}

function tap(button: string | undefined): void {
  if (button && view?.buttons.some((name) => name === button)) link.send({ type: 'tap', button });
}

const CLICKS: Record<string, () => void> = {
  pause: () => link.send({ type: view?.paused ? 'resume' : 'pause' }),
  back: () => link.send({ type: 'back', unit: unitMenu.value as Unit }),
  step: () => link.send({ type: 'step', unit: unitMenu.value as Unit }),
  autopilot: () => link.send({ type: 'autopilot', on: !view?.autopilot }),
  xray() {
    xray = !xray;
    redraw();
  },
  mute() {
    isMuted = !isMuted;
    byId('mute').ariaPressed = String(isMuted);
    link.send({ type: 'listen', on: !isMuted });
  },
};
for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener('click', action);

for (const unit of UNITS) unitMenu.add(new Option(unit, unit, false, unit === 'move'));
for (const speed of SPEEDS) speedMenu.add(new Option(formatSpeed(speed), String(speed)));
chipMenu.addEventListener('change', () => link.send({ type: 'chip', chip: chipMenu.value as ChipName }));
speedMenu.addEventListener('change', () => link.send({ type: 'speed', speed: SPEEDS[speedMenu.selectedIndex] ?? 1 }));

for (const button of document.querySelectorAll<HTMLElement>('[data-button]')) {
  // A finger acts as it lands. A click with no pointer behind it comes from the keyboard or a screen reader.
  button.addEventListener('pointerdown', () => tap(button.dataset.button));
  button.addEventListener('click', ({ detail }) => detail === 0 && tap(button.dataset.button));
}

let swipeStart: PointerEvent | undefined;
byId('panel').addEventListener('pointerdown', (event) => {
  swipeStart = event;
});
addEventListener('pointerup', ({ clientX, clientY }) => {
  const [x, y] = [clientX - (swipeStart?.clientX ?? clientX), clientY - (swipeStart?.clientY ?? clientY)];
  swipeStart = undefined;
  if (Math.hypot(x, y) < SWIPE_PIXELS) return;
  tap(Math.abs(x) > Math.abs(y) ? (x > 0 ? 'right' : 'left') : y > 0 ? 'down' : 'up');
});

// A control that kept the focus after a click would take Space, Enter and the arrows from the game.
addEventListener('mousedown', (event) => (event.target as Element).closest('button') && event.preventDefault());
addEventListener('change', ({ target }) => (target as HTMLElement).blur());

addEventListener('keydown', (event) => {
  const key = event.key.toLowerCase();
  const isForControl =
    event.target instanceof HTMLSelectElement ||
    (event.target instanceof HTMLButtonElement && [' ', 'enter'].includes(key));
  const [button, control] = [BUTTON_KEYS.get(key), CONTROL_KEYS.get(key)];
  if (event.ctrlKey || event.metaKey || event.altKey || isForControl || !(button ?? control)) return;
  event.preventDefault();
  if (control && (!event.repeat || control === 'step' || control === 'back')) CLICKS[control]();
  else if (!event.repeat) tap(button);
});

for (const gesture of ['keydown', 'pointerup']) addEventListener(gesture, () => speaker.wake());
