// Stopping, stepping and slowing the clock, and moving through the history.

import { unitFor } from '../../../model/session/keys.ts';
import type { Speed, Unit } from '../../../model/session/protocol.ts';
import { SPEEDS, UNITS } from '../../../model/session/protocol-constants.ts';
import { formatCycle, formatSpeed, UNIT_NAMES } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, setText } from '../app/dom.ts';
import { stepUnit } from '../app/setting.ts';

const HISTORY_NOTCHES = 200;
/** A server limits how often it may be asked, so a drag is sent no oftener than this. */
const SEEK_MS = 120;

export function mountClockControls(board: BoardClient): void {
  byId('pause').onclick = () => board.send({ type: board.view?.paused ? 'resume' : 'pause' });
  for (const type of ['back', 'step'] as const) byId(type).onclick = () => board.send({ type, unit: stepUnit.value });
  board.on('view', ({ paused }) => setText('pause', paused ? 'Run clock' : 'Stop clock'));
  mountUnitMenu(board);
  mountSpeedMenu(board);
  mountHistory(board);
}

function mountUnitMenu(board: BoardClient): void {
  const menu = byId<HTMLSelectElement>('unit');
  menu.append(...UNITS.map((unit) => new Option(`one ${UNIT_NAMES[unit]}`, unit)));
  menu.onchange = () => {
    stepUnit.value = menu.value as Unit;
  };
  stepUnit.follow((unit) => {
    menu.value = unit;
  });
  board.onNewBoard((view) => {
    stepUnit.value = unitFor(view, stepUnit.value);
  });
}

function mountSpeedMenu(board: BoardClient): void {
  const menu = byId<HTMLSelectElement>('speed');
  const optionFor = (speed: Speed): HTMLOptionElement => new Option(formatSpeed(speed), String(speed));
  let shown: Speed = 1;
  const show = (): void => {
    // Another client may have set a speed that the menu does not offer.
    if (![...menu.options].some(({ value }) => value === String(shown))) menu.add(optionFor(shown));
    menu.value = String(shown);
  };
  menu.append(...SPEEDS.map(optionFor));
  show();
  menu.onchange = () => {
    if (board.isConnected) board.send({ type: 'speed', speed: menu.value === 'max' ? 'max' : Number(menu.value) });
    else show();
  };
  board.on('view', ({ speed }) => {
    // A menu that is in use is left alone until the board's speed changes.
    if (speed === shown && document.activeElement === menu) return;
    shown = speed;
    if (menu.value !== String(speed)) show();
  });
}

function mountHistory(board: BoardClient): void {
  const slider = byId<HTMLInputElement>('history');
  let seekTimer: number | undefined;
  slider.max = String(HISTORY_NOTCHES);
  slider.oninput = () => {
    seekTimer ??= window.setTimeout(() => {
      seekTimer = undefined;
      const { start, end } = board.view?.history ?? { start: 0, end: 0 };
      board.send({ type: 'seek', cycle: start + Math.round(((end - start) * slider.valueAsNumber) / HISTORY_NOTCHES) });
    }, SEEK_MS);
  };
  board.on('view', ({ cycle, history: { start, end } }) => {
    slider.ariaValueText = `cycle ${formatCycle(cycle)} of ${formatCycle(end)}`;
    if (seekTimer !== undefined || slider.matches(':active')) return;
    slider.valueAsNumber = end > start ? (HISTORY_NOTCHES * (cycle - start)) / (end - start) : HISTORY_NOTCHES;
  });
}
