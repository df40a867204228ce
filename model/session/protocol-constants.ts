// The protocol's choices and limits. They stand apart from its schemas, so that using one does not load zod.

export const UNITS = ['cycle', 'state', 'word', 'picture', 'move'] as const;

/** A speed is a multiple of real time. The least is one cycle a second. */
export const LEAST_SPEED = 1e-7;
export const GREATEST_SPEED = 1e6;
/** These are the speeds that viewers offer. */
export const SPEEDS = [1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100, 'max'] as const;

/** Whether a refresh is slow enough to watch. */
export function isSlowMotion(speed: number | 'max'): boolean {
  return speed !== 'max' && speed < 0.1;
}

export const MOST_PEEKS = 256;
export const MOST_WAVES = 32;
export const MOST_COLUMNS = 2000;
/** An inspection holds this many words of each memory. */
export const MEMORY_WINDOW = 256;
/** A server takes a command of this size if it carries a script or a list of names. */
export const LARGEST_BULKY_BYTES = 2 ** 20;

/** It repeats the reason why a server refuses a connection, as WebSocket clients do not read the body. */
export const REFUSAL_HEADER = 'x-refusal';
