// The words in which both the terminal and the page describe a view.

import { CLOCK_HZ } from '../board/clock.ts';
import type { Speed, View } from './protocol.ts';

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

export function formatClock({ paused, hertz }: View): string {
  return paused ? 'stopped' : hertz === 0 ? 'starting' : formatHertz(hertz);
}

export function formatScore({ score }: View): string {
  return String(score).padStart(2, '0');
}

export function formatCycle(cycle: number): string {
  return cycle.toLocaleString('en');
}

/** A headline, and what to do next, if the game is waiting for the player. */
export function phaseHint({ game, buttons }: View): { title: string; advice: string } | undefined {
  const again = buttons.includes('start') ? 'press Enter to play again' : 'press R to play again';
  switch (game.phase) {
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

/** What else there is to say about the board. */
export function remarks({ note, waiting, paused, replaying }: View): string[] {
  const pressed = paused && waiting.length > 0 ? `to be pressed when the chip runs: ${waiting.join(', ')}` : '';
  const replay = replaying && !paused ? 'replaying: press a button to take over' : '';
  return [note, pressed, replay].filter((remark) => remark !== '');
}
