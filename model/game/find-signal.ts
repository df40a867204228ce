import { InputError } from '../errors.ts';
import type { Design } from '../kit/design.ts';
import type { Signal } from '../kit/signal.ts';

/** As `Design.signal`, but a name that fits no signal, or several, gives undefined. */
export function findSignal(design: Design, name: string): Signal | undefined {
  try {
    return design.signal(name);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
