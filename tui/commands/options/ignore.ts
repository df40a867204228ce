import type { Option } from 'commander';
import type { Column } from '../../../model/verify/lockstep/columns.ts';
import { parseOutputPin } from '../../../model/verify/lockstep/ignored-pins.ts';
import { parsedOption } from './common.ts';

/** `--ignore PIN`, which may be repeated or list several. Its value is a list of columns. */
export function ignoreOption(): Option {
  const description = 'leave out an output, such as uio_oe, HEX1 or uo_out[3]; may be repeated';
  return parsedOption('--ignore <pin>', description, (text, previous: Column[] = []): Column[] => [
    ...previous,
    ...text.split(',').map(parseOutputPin),
  ]);
}

/** The option as it is typed, for a command that the user can paste. */
export function ignoreWords(ignored: readonly Column[] = []): string[] {
  return ignored.flatMap(({ name }) => ['--ignore', name]);
}
