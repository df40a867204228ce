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

/** What makes a set of Verilog files one chip. */
export interface Configuration {
  readonly top: string;
  /** What the top module's parameters must be. */
  readonly parameters: Readonly<Record<string, number>>;
}

export interface Chip extends SocketedChip, Pick<Configuration, 'parameters'> {
  /** If the chip does not keep the registers of one of ours, it has no insides, and `whyNoInsides` says what it lacks. */
  readonly insides?: Insides;
  readonly whyNoInsides?: string;
}

const built = new Map<string, Chip>();

export function isChipName(name: string): boolean {
  return CHIP_NAMES.includes(name);
}

/**
 * `timerShift` halves the game timer's period that many times, so that a slow simulator reaches timed moves.
 * `fc16` is for the arcade chip on a panel of FC-16 modules. A chip that is already built has settled both.
 */
export function configurationOf(chip: Chip | ChipName = DEFAULT_CHIP, timerShift = 0, fc16 = false): Configuration {
  if (typeof chip === 'object') return { top: chip.design.name, parameters: chip.parameters };
  if (!isChipName(chip)) throw new InputError(`unknown chip ${quote(String(chip))}; ${suggest(chip, CHIP_NAMES)}`);
  return chip === 'arcade'
    ? { top: 'tt_um_snake_arcade', parameters: { TIMER_SHIFT: timerShift, FC16: Number(fc16) } }
    : { top: 'tt_um_snake', parameters: { SILICON: Number(chip === 'silicon'), TIMER_SHIFT: timerShift } };
}

export function getChip(name: string = DEFAULT_CHIP, timerShift = 0, fc16 = false): Chip {
  const configuration = configurationOf(name, timerShift, fc16);
  const key = `${name} ${timerShift} ${fc16}`;
  if (!built.has(key)) built.set(key, build(name, configuration));
  return built.get(key) as Chip;
}

function build(name: ChipName, { top, parameters }: Configuration): Chip {
  const { SILICON, TIMER_SHIFT, FC16 } = parameters;
  const isArcade = name === 'arcade';
  const design = new Design(top, (m) =>
    isArcade
      ? tt_um_snake_arcade(m, { TIMER_SHIFT, FC16: FC16 === 1 })
      : tt_um_snake(m, { ERRATA: SILICON ? ALL_ERRATA : [], TIMER_SHIFT }),
  );
  const buttons = isArcade ? ARCADE_BUTTONS : SNAKE_BUTTONS;
  return { name, parameters, design, buttons, hasSpeaker: isArcade, ...findInsides(design) };
}

/**
 * A design with Tiny Tapeout's ports, as a chip. It has the speaker and a button for every bit of `ui_in`, since its
 * author may have given them a use. Only one that keeps the original chip's registers has no START and SELECT.
 */
export function chipOf(design: Design): Chip {
  const found = findInsides(design);
  const isSnake = found.insides?.family === 'snake';
  const buttons = isSnake ? BUTTONS.filter((button) => button !== 'start' && button !== 'select') : BUTTONS;
  return { name: design.name, parameters: {}, design, buttons, hasSpeaker: true, ...found };
}

/** The chip's insides, or an error that says why `feature` cannot work without them. */
export function insidesFor(feature: string, chip: Chip): Insides {
  if (chip.insides) return chip.insides;
  throw new InputError(`${feature} needs to read the game, but ${chip.whyNoInsides}`);
}
