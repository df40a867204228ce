// What is on the end of the wires: as the user says, and otherwise as the trace suggests.

import {
  LONGEST_CHAIN,
  SNAKE_MODULES,
  snakeWiring,
  type Wiring,
  type WiringOptions,
  wiringOf,
} from '../board/wiring.ts';
import { InputError } from '../errors.ts';
import type { Survey } from './survey.ts';

const WIDEST_DEFAULT_ROW = 16;
/** The snake chip sends each set-up word five times to its four modules. */
const SET_UP_WORDS = 5;

export interface Display extends WiringOptions {
  /** The number of modules. */
  readonly chain: number;
}

/** `isSnake` says that the pins are named as this project's. */
export function chooseDisplay(given: Partial<Display>, survey: Survey, isSnake: boolean): Wiring {
  const chain = given.chain ?? (isSnake ? (survey.modules(SET_UP_WORDS) ?? SNAKE_MODULES) : (survey.modules() ?? 1));
  if (chain > LONGEST_CHAIN) {
    throw new InputError(`most frames have ${chain} words, but the longest chain is ${LONGEST_CHAIN}; give --chain`);
  }
  const layout = given.layout ?? (survey.usesCodeB && !isSnake ? 'digits' : undefined);
  if (layout === 'digits') return wiringOf(chain, { columns: 1, ...given, layout });
  if (chain === SNAKE_MODULES && (isSnake || !layout)) return snakeWiring(given);
  return wiringOf(chain, { ...(layout ? { order: 'right-to-left' } : { columns: WIDEST_DEFAULT_ROW }), ...given });
}
