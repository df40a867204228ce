import { printable } from '../../model/errors.ts';
import { shellWord } from './shell-word.ts';

/** A command for the user to paste. */
export function commandLine(args: readonly string[]): string {
  return printable(['snake-asic', ...args].map(shellWord).join(' '));
}
