// The library: everything that `import … from 'snake-asic'` gives.

export { Board, type BoardOptions, type BoardSnapshot } from './board/board.ts';
export type { Action, Button, ButtonEvent } from './board/buttons.ts';
export { CHIP_NAMES, type ChipName } from './board/chips.ts';
export { CLOCK_HZ } from './board/clock.ts';
export type { BoardEvents } from './board/listeners.ts';
export { Picture } from './board/picture.ts';
export { InputError } from './errors.ts';
export { formatScript, parseScript, type Script, type ScriptOptions } from './formats/script.ts';
export type { Duration } from './formats/time.ts';
export type { Advice } from './game/autopilot.ts';
export type { Cell, Direction, Game } from './game/game.ts';
