// The library's `Board`: a board that takes our chips by name, and reads the game from a chip that has one.

import { Board, type BoardSettings } from '../board/board.ts';
import { InputError } from '../errors.ts';
import { Design } from '../kit/design.ts';
import type { Advice } from './autopilot.ts';
import { type Chip, type ChipName, chipOf, getChip, insidesFor } from './chips.ts';
import type { Game, GameStatus } from './game.ts';

export interface BoardOptions extends BoardSettings {
  /** `datasheet` by default. */
  readonly chip?: ChipName | Chip | Design;
}

export class GameBoard extends Board<Chip> {
  constructor(options: BoardOptions = {}) {
    if (typeof options !== 'object') {
      throw new InputError("give a Board its options as in new Board({ chip: 'silicon' })");
    }
    const { chip } = options;
    super(chip instanceof Design ? chipOf(chip) : typeof chip === 'object' ? chip : getChip(chip), options);
  }

  /** Head, body and food, read from the chip's registers and not from the panel. */
  get game(): Game {
    return insidesFor('board.game', this.chip).readGame((signal) => this.peek(signal));
  }

  /** What a player is told besides the game itself. */
  get status(): GameStatus {
    return insidesFor('board.status', this.chip).readStatus((signal) => this.peek(signal));
  }

  /** What the autopilot would do now. It presses nothing itself. */
  advise(): Advice {
    return insidesFor('the autopilot', this.chip).autopilot((signal) => this.peek(signal));
  }
}
