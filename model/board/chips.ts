// The chips that fit the board.

import { tt_um_snake_arcade } from '../arcade/tt_um_snake_arcade.ts';
import { tt_um_snake } from '../chip/tt_um_snake.ts';
import { InputError, quote, suggest } from '../errors.ts';
import { arcadeAutopilot } from '../game/arcade-autopilot.ts';
import { readArcadeGame } from '../game/arcade-game.ts';
import type { Autopilot } from '../game/autopilot.ts';
import type { Game, Peek } from '../game/game.ts';
import { snakeAutopilot } from '../game/snake-autopilot.ts';
import { readSnakeGame } from '../game/snake-game.ts';
import { Design } from '../kit/design.ts';
import { BUTTONS, type Button, SNAKE_BUTTONS } from './buttons.ts';

export const CHIP_NAMES = ['datasheet', 'silicon', 'arcade'] as const;
export type ChipName = (typeof CHIP_NAMES)[number];
export const DEFAULT_CHIP: ChipName = 'datasheet';

/** Where in `uo_out` the speaker is, on a chip that has one. */
export const SPEAKER_BIT = 3;

export interface Chip {
  readonly name: ChipName;
  /** Its name is the Verilog's top module. */
  readonly design: Design;
  /** What the top module's parameters must be for the Verilog to be this chip. */
  readonly parameters: Readonly<Record<string, number>>;
  readonly buttons: readonly Button[];
  readonly hasSpeaker: boolean;
  readonly readGame: (peek: Peek) => Game;
  readonly autopilot: Autopilot;
}

function snake(name: ChipName, TIMER_SHIFT: number): Chip {
  const SILICON = name === 'silicon';
  const design = new Design('tt_um_snake', (m) => tt_um_snake(m, { SILICON, TIMER_SHIFT }));
  return {
    name,
    design,
    parameters: { SILICON: Number(SILICON), TIMER_SHIFT },
    buttons: SNAKE_BUTTONS,
    hasSpeaker: false,
    readGame: readSnakeGame,
    autopilot: snakeAutopilot,
  };
}

function arcade(name: ChipName, TIMER_SHIFT: number): Chip {
  return {
    name,
    design: new Design('tt_um_snake_arcade', (m) => tt_um_snake_arcade(m, { TIMER_SHIFT })),
    parameters: { TIMER_SHIFT },
    buttons: BUTTONS,
    hasSpeaker: true,
    readGame: readArcadeGame,
    autopilot: arcadeAutopilot,
  };
}

const BUILDERS: Record<ChipName, (name: ChipName, timerShift: number) => Chip> = {
  datasheet: snake,
  silicon: snake,
  arcade,
};

const built = new Map<string, Chip>();

export function isChipName(name: string): name is ChipName {
  return (CHIP_NAMES as readonly string[]).includes(name);
}

/** `timerShift` halves the game timer's period that many times, so that a slow simulator reaches timed moves. */
export function getChip(name: string = DEFAULT_CHIP, timerShift = 0): Chip {
  if (!isChipName(name)) throw new InputError(`unknown chip ${quote(String(name))}; ${suggest(name, CHIP_NAMES)}`);
  const key = `${name} ${timerShift}`;
  if (!built.has(key)) built.set(key, BUILDERS[name](name, timerShift));
  return built.get(key) as Chip;
}
