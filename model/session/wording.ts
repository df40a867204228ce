// The words in which both the terminal and the page describe a view.

import { CLOCK_HZ } from '../board/clock.ts';
import { hex } from '../formats/text-records.ts';
import type { ChipName } from '../game/chips.ts';
import type { Game } from '../game/game.ts';
import type { SignalValue, Speed, Unit, ValueView, View } from './protocol.ts';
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

/** A word of a memory, in hexadecimal with no `0x`. */
export function formatMemoryWord(word: SignalValue, width: number): string {
  return typeof word === 'number' ? hex(word, Math.ceil(width / 4)) : word.slice(2);
}

export const UNIT_NAMES: Readonly<Record<Unit, string>> = {
  cycle: 'cycle',
  state: 'state',
  word: 'SPI word',
  picture: 'picture',
  move: 'move',
};

export const CHIP_WORDS: Readonly<Record<ChipName, { title: string; summary: string }>> = {
  datasheet: { title: 'As designed', summary: 'classic Snake, as its designers meant it' },
  silicon: { title: 'As made', summary: 'the chip as it was manufactured, bugs and all' },
  arcade: { title: 'Arcade', summary: 'a new design, with menus, obstacles and sound' },
};

export function wordsFor(chip: ChipName): { title: string; summary: string } {
  return Object.hasOwn(CHIP_WORDS, chip) ? CHIP_WORDS[chip] : { title: chip, summary: 'your own Verilog, from --rtl' };
}

/** The phases in which the game waits for its player: a headline, and what the start button then does. */
const WAITS: Partial<Record<Game['phase'], { headline: string; next: string; options?: string }>> = {
  title: { headline: 'Snake arcade', next: 'start', options: 'up switches hard mode, down the music' },
  paused: { headline: 'Game paused', next: 'go on' },
  over: { headline: 'Game over', next: 'play again' },
  won: { headline: 'You win', next: 'play again' },
};

/** What to tell the player if the game is waiting for them. `keys` names only keys that work now. */
export function promptOf({ game, startButton }: View) {
  const wait = game && WAITS[game.phase];
  if (!wait) return undefined;
  const back = game.phase === 'paused' ? ', Backspace for the title' : '';
  return { ...wait, keys: startButton && `press ${startButton === 'reset' ? 'R' : 'Enter'} to ${wait.next}${back}` };
}

/** It is empty if no press is waiting, or if the chip runs so fast that they will be taken before this is read. */
export function waitingText({ waiting, paused, speed }: View): string {
  if (waiting.length === 0 || (!paused && waiting.length < 3 && !isSlowMotion(speed))) return '';
  return `${paused ? 'to be pressed when the chip runs' : 'waiting to be pressed'}: ${waiting.join(', ')}`;
}
