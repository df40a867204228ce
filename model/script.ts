// A script together with the chip that it is for.

import { namedChip, type Presses, parsePresses } from './formats/script.ts';
import { CHIP_NAMES, type Chip, type ChipName, getChip } from './game/chips.ts';

export interface Script extends Presses {
  /** The chip asked for, else the one that a `# chip:` line names, else the default. */
  readonly chip: Chip;
}

export interface ScriptOptions {
  /** The name to give in error messages. */
  readonly file?: string;
  readonly chip?: ChipName | Chip;
}

export function parseScript(text: string, { file = 'script', chip: asked }: ScriptOptions = {}): Script {
  const chip = typeof asked === 'object' ? asked : getChip(asked ?? namedChip(text, CHIP_NAMES, file));
  return { chip, ...parsePresses(text, chip, file) };
}
