// Options and help that several commands share.

import { Option } from 'commander';
import { InputError } from '../../../model/errors.ts';
import { CHIP_NAMES, DEFAULT_CHIP } from '../../../model/game/chips.ts';

/** It has no default value, so that a script's `# chip:` line can stand in for it. */
export function chipOption(): Option {
  return new Option('--chip <name>', `the chip to run (default: ${DEFAULT_CHIP})`).choices(CHIP_NAMES);
}

/** An option whose value goes through `parse`. An `InputError` from it names the option. */
export function parsedOption<Value>(
  flags: string,
  description: string,
  parse: (text: string, previous?: Value) => Value,
): Option {
  const option = new Option(flags, description);
  return option.argParser((text, previous?: Value) => {
    try {
      return parse(text, previous);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${option.long}: ${error.message}`) : error;
    }
  });
}

/** For `addHelpText('after', …)`. */
export function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? 's' : ''}:\n${commands.map((command) => `  snake-asic ${command}`).join('\n')}`;
}
