// A script together with the chip that it is for.

import type { ButtonEvent } from './board/buttons.ts';
import { quote, suggest } from './errors.ts';
import { type Presses, ScriptText } from './formats/script.ts';
import { CHIP_NAMES, type Chip, type ChipName, configurationOf, getChip, isChipName } from './game/chips.ts';

export interface Script extends Presses {
  /** The chip asked for, else the one that a `# chip:` line names, else the default. */
  readonly chip: Chip;
}

/** The library's `Script`, whose events are a plain array. */
export interface ParsedScript extends Script {
  readonly events: readonly ButtonEvent[];
}

export interface ScriptOptions {
  /** The name to give in error messages. */
  readonly file?: string;
  readonly chip?: ChipName | Chip;
}

export function parseScript(text: string, { file = 'script', chip }: ScriptOptions = {}): ParsedScript {
  const script = scriptFor(new ScriptText([text], file, CHIP_NAMES), chip);
  return { ...script, events: [...script.events] };
}

/** The script on the chip asked for, which may be a user's own. With none, it must not be for a user's Verilog. */
export function scriptFor(text: ScriptText, asked?: ChipName | Chip): Script {
  const chip = typeof asked === 'object' ? asked : getChip(asked ?? ourNamedChip(text));
  return { chip, ...text.pressesFor(chip) };
}

function ourNamedChip(text: ScriptText): ChipName | undefined {
  const named = text.namedChip();
  if (!named || isChipName(named.name)) return named?.name;
  const cure = `if that is your own Verilog, give it with --rtl; else choose ${CHIP_NAMES.join(', ')} with --chip`;
  return named.refuse(`unknown chip ${quote(named.name)}; ${suggest(named.name.toLowerCase(), CHIP_NAMES, cure)}`);
}

/**
 * What stands in for `--chip` when a script runs with `--rtl`: the chip that it names, or, if it was recorded on a
 * user's Verilog, the first of ours with that top module.
 */
export function chipBehindVerilog(text: ScriptText): ChipName | undefined {
  const name = text.namedChip()?.name;
  if (name === undefined || isChipName(name)) return name;
  return CHIP_NAMES.find((ours) => configurationOf(ours).top === name);
}
