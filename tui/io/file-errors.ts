import { getSystemErrorMap } from 'node:util';
import { InputError, printable } from '../../model/errors.ts';

/** The operating system's refusal to `verb` a file, as a message for the user. Other errors pass through. */
export function fileError(verb: 'read' | 'write', path: string, error: unknown): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`cannot ${verb} ${printable(path)}: ${reason}; check the path and try again`) : error;
}
