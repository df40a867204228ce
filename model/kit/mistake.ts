// A mistake in a design is told with the line of the design's own source at which it was made.

import { DesignError } from '../errors.ts';

const FRAME = /([^\s(@]+[\\/])([^\\/]+:\d+):\d+\)?$/gm;

/** The call stack at some moment. It is cheap to take, and is read only if there is a mistake. */
export type Origin = { readonly stack?: string };

export function here(): Origin {
  return new Error();
}

export function mistake(message: string, { stack = '' }: Origin = here()): DesignError {
  const frames = [...stack.matchAll(FRAME)];
  const [, folder, line] = frames.find(([, folder]) => folder !== frames[0][1]) ?? [];
  return new DesignError(line ? `${decodeURI(folder.replace('file://', ''))}${line}: ${message}` : message);
}
