// Our three chips, and what makes a chip of any other design.

import { tt_um_snake_arcade } from '../arcade/tt_um_snake_arcade.ts';
import { ARCADE_BUTTONS, BUTTONS, SNAKE_BUTTONS } from '../board/buttons.ts';
import type { SocketedChip } from '../board/socket.ts';
import { ALL_ERRATA } from '../chip/build.ts';
import { tt_um_snake } from '../chip/tt_um_snake.ts';
import { InputError, quote, suggest } from '../errors.ts';
import { Design } from '../kit/design.ts';
import { findInsides, type Insides } from './insides.ts';

export const CHIP_NAMES: readonly string[] = ['datasheet', 'silicon', 'arcade'];
/** One of `CHIP_NAMES`, or the name of a user's own chip. */
export type ChipName = string;
export const DEFAULT_CHIP = 'datasheet';

export interface Chip extends SocketedChip {
  /** What the top module's parameters must be for the Verilog to be this chip. */
  readonly parameters: Readonly<Record<string, number>>;
  /** If the chip does not keep the registers of one of ours, it has no insides, and `whyNoInsides` says what it lacks. */
  readonly insides?: Insides;
  readonly whyNoInsides?: string;
}

function snake(name: ChipName, TIMER_SHIFT: number): Chip {
  const SILICON = name === 'silicon';
  const design = new Design('tt_um_snake', (m) => tt_um_snake(m, { ERRATA: SILICON ? ALL_ERRATA : [], TIMER_SHIFT }));
  return {
    name,
    design,
    parameters: { SILICON: Number(SILICON), TIMER_SHIFT },
    buttons: SNAKE_BUTTONS,
    hasSpeaker: false,
    ...findInsides(design),
  };
}

function arcade(name: ChipName, TIMER_SHIFT: number, FC16: boolean): Chip {
  const design = new Design('tt_um_snake_arcade', (m) => tt_um_snake_arcade(m, { TIMER_SHIFT, FC16 }));
  return {
    name,
    design,
    parameters: { TIMER_SHIFT, FC16: Number(FC16) },
    buttons: ARCADE_BUTTONS,
    hasSpeaker: true,
    ...findInsides(design),
  };
}

const BUILDERS: Record<ChipName, (name: ChipName, timerShift: number, fc16: boolean) => Chip> = {
  datasheet: snake,
  silicon: snake,
  arcade,
};

const built = new Map<string, Chip>();

export function isChipName(name: string): boolean {
  return CHIP_NAMES.includes(name);
}

/**
 * `timerShift` halves the game timer's period that many times, so that a slow simulator reaches timed moves.
 * `fc16` builds the arcade chip for a panel of FC-16 modules.
 */
export function getChip(name: string = DEFAULT_CHIP, timerShift = 0, fc16 = false): Chip {
  if (!isChipName(name)) throw new InputError(`unknown chip ${quote(String(name))}; ${suggest(name, CHIP_NAMES)}`);
  const key = `${name} ${timerShift} ${fc16}`;
  if (!built.has(key)) built.set(key, BUILDERS[name](name, timerShift, fc16));
  return built.get(key) as Chip;
}

/**
 * A design with Tiny Tapeout's ports, as a chip. It has the speaker and a button for every bit of `ui_in`, since its
 * author may have given them a use. Only one that keeps the original chip's registers has no START and SELECT.
 */
export function chipOf(design: Design): Chip {
  const found = findInsides(design);
  const isSnake = found.insides?.family === 'snake';
  const buttons = isSnake ? BUTTONS.filter((button) => button !== 'start' && button !== 'select') : BUTTONS;
  return { name: design.name, design, parameters: {}, buttons, hasSpeaker: true, ...found };
}

/** The chip's insides, or an error that says why `feature` cannot work without them. */
export function insidesFor(feature: string, chip: Chip): Insides {
  if (chip.insides) return chip.insides;
  throw new InputError(`${feature} needs to read the game, but ${whyNoGame(chip)}`);
}

export function whyNoGame({ name, whyNoInsides }: Chip): string {
  return whyNoInsides ?? `${name} does not keep the registers of one of our chips`;
}
