import { printable } from '../../model/errors.ts';
import { shellWord } from '../../model/formats/shell-word.ts';

/** A path as a command's argument, so that it is not taken for an option. `-` stays standard input. */
export function pathWord(path: string): string {
  return /^-./s.test(path) ? `./${path}` : path;
}

/** A command for the user to paste. */
export function commandLine(args: readonly string[]): string {
  return printable(['snake-asic', ...args].map(shellWord).join(' '));
}
