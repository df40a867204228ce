// What is on the end of the wires: as the user says, and otherwise as the trace suggests.

import { SNAKE_MODULES, SNAKE_TILING } from '../board/panel.ts';
import { InputError } from '../errors.ts';
import type { Arrangement } from '../formats/pictures/face.ts';
import type { Survey } from './survey.ts';

export const LONGEST_CHAIN = 256;
const WIDEST_DEFAULT_ROW = 16;
/** The snake chip sends each set-up word five times to its four modules. */
const SET_UP_WORDS = 5;

export interface Display extends Arrangement {
  /** The number of modules. */
  readonly chain: number;
}

/** `isSnake` says that the pins are named as this project's. */
export function chooseDisplay(given: Partial<Display>, survey: Survey, isSnake: boolean): Display {
  const chain = given.chain ?? (isSnake ? (survey.modules(SET_UP_WORDS) ?? SNAKE_MODULES) : (survey.modules() ?? 1));
  if (chain > LONGEST_CHAIN) {
    throw new InputError(`most frames have ${chain} words, but the longest chain is ${LONGEST_CHAIN}; give --chain`);
  }
  const layout = given.layout ?? (survey.usesCodeB && !isSnake ? 'digits' : SNAKE_TILING.layout);
  const matrixColumns = chain === SNAKE_MODULES ? SNAKE_TILING.columns : WIDEST_DEFAULT_ROW;
  return { chain, layout, columns: Math.min(chain, given.columns ?? (layout === 'digits' ? 1 : matrixColumns)) };
}
