// The library: everything that `import … from 'snake-asic'` gives.

export type { BoardSnapshot } from './board/board.ts';
export type { Action, Button, ButtonEvent } from './board/buttons.ts';
export { CLOCK_HZ } from './board/clock.ts';
export type { BoardEvents } from './board/listeners.ts';
export { Picture } from './board/picture.ts';
export type { Duration } from './board/time.ts';
export type { WiringOptions } from './board/wiring.ts';
export { InputError } from './errors.ts';
export { formatScript } from './formats/script.ts';
export type { Advice } from './game/autopilot.ts';
export { CHIP_NAMES, type ChipName } from './game/chips.ts';
export type { Cell, Direction, Game } from './game/game.ts';
export { type BoardOptions, GameBoard as Board } from './game/game-board.ts';
export { type ParsedScript as Script, parseScript, type ScriptOptions } from './script.ts';
