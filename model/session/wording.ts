// The words in which both the terminal and the page describe a view.

import { CLOCK_HZ } from '../board/clock.ts';
import { hex } from '../formats/text-records.ts';
import type { ChipName } from '../game/chips.ts';
import type { Speed, ValueView, View } from './protocol.ts';
import { isSlowMotion } from './protocol-constants.ts';

function formatHertz(hertz: number): string {
  const rounded = Number(hertz.toPrecision(3));
  const power = Math.max(0, Math.min(3, Math.floor(Math.log10(rounded) / 3)));
  const value = rounded / 1000 ** power;
  return `${value.toFixed(power > 0 && value < 100 ? 1 : 0)} ${['Hz', 'kHz', 'MHz', 'GHz'][power]}`;
}

export function formatSpeed(speed: Speed): string {
  if (speed === 'max') return 'flat out';
  if (speed === 1) return 'real time';
  return speed < 0.01 ? formatHertz(speed * CLOCK_HZ) : `${speed}×`;
}

export function formatClock({ paused, hertz, note }: View): string {
  return paused ? 'stopped' : hertz > 0 ? formatHertz(hertz) : note ? 'running' : 'starting';
}

export function formatScore({ score }: View): string {
  return String(score).padStart(2, '0');
}

export function formatCycle(cycle: number): string {
  return cycle.toLocaleString('en');
}

export function formatValue({ width, value, label }: ValueView): string {
  if (label !== undefined) return label;
  const isHex = typeof value === 'number' && width >= 8 && (width <= 16 || width >= 24) && width % 4 === 0;
  return isHex ? `0x${hex(value, width / 4)}` : String(value);
}

export const CHIP_WORDS: Readonly<Record<ChipName, { title: string; summary: string }>> = {
  datasheet: { title: 'As designed', summary: 'classic Snake, as its designers meant it' },
  silicon: { title: 'As made', summary: 'the chip as it was manufactured, bugs and all' },
  arcade: { title: 'Arcade', summary: 'a new design, with menus, obstacles and sound' },
};

/** A headline, and what to do next, if the game is waiting for the player. It names only keys that work now. */
export function phaseHint({ game, startButton }: View): { title: string; advice: string } | undefined {
  const again = startButton ? `press ${startButton === 'start' ? 'Enter' : 'R'} to play again` : '';
  switch (game?.phase) {
    case 'title':
      return { title: 'SNAKE', advice: 'press Enter to start; ↑ hard mode, ↓ music' };
    case 'paused':
      return { title: 'GAME PAUSED', advice: 'press Enter to go on, Backspace for the title' };
    case 'over':
      return { title: 'GAME OVER', advice: again };
    case 'won':
      return { title: 'YOU WIN', advice: again };
    default:
      return undefined;
  }
}

/** It is empty if no press is waiting, or if the chip runs so fast that they will be taken before this is read. */
export function waitingText({ waiting, paused, speed }: View): string {
  if (waiting.length === 0 || (!paused && waiting.length < 3 && !isSlowMotion(speed))) return '';
  return `${paused ? 'to be pressed when the chip runs' : 'waiting to be pressed'}: ${waiting.join(', ')}`;
}

/** What else there is to say about the board. */
export function remarks(view: View): string[] {
  const waiting = waitingText(view);
  const replay = view.replaying && !view.paused && !view.note ? 'replaying: press a button to take over' : '';
  return [view.note, waiting && `${waiting} (Esc cancels)`, replay].filter((remark) => remark !== '');
}
