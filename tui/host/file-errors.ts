import { getSystemErrorMap } from 'node:util';
import { InputError, printable } from '../../model/errors.ts';

/** The operating system's refusal to `verb` a file, as a message for the user. Other errors pass through. */
export function fileError(verb: 'read' | 'write', path: string, error: unknown): unknown {
  const { errno = 0, code } = error as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno)?.[1];
  const cure = code === 'ENOSPC' ? 'make room, or write elsewhere' : 'check the path and try again';
  return reason ? new InputError(`cannot ${verb} ${printable(path)}: ${reason}; ${cure}`) : error;
}
