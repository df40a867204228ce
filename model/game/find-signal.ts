import { cached } from '../cached.ts';
import { InputError } from '../errors.ts';
import type { Design } from '../kit/design.ts';
import { localNameOf } from '../kit/paths.ts';
import type { Signal } from '../kit/signal.ts';

/** The paths of a design's signals by their last part. A memory's words all go under its name. */
const pathsOf = cached(({ signals }: Design) => {
  const paths = new Map<string, string[]>();
  for (const { path } of signals) {
    const key = keyOf(path);
    if (!paths.get(key)?.push(path)) paths.set(key, [path]);
  }
  return paths;
});

function keyOf(path: string): string {
  return localNameOf({ path }).split('[', 1)[0];
}

/** As `Design.signal`, but a name that fits no signal, or several, gives undefined. */
export function findSignal(design: Design, name: string): Signal | undefined {
  // A failed search works out a suggestion, which takes long in a design with large memories.
  const candidates = pathsOf(design).get(keyOf(name)) ?? [];
  if (!candidates.some((path) => `.${design.name}.${path}`.endsWith(`.${name}`))) return undefined;
  try {
    return design.signal(name);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
