// What is on the end of the wires, and its state when the trace begins: as the user says, or as the traffic shows.

import { Address, addressOf, DIGITS } from '../board/max7219.ts';
import {
  LONGEST_CHAIN,
  SNAKE_MODULES,
  snakeWiring,
  type Wiring,
  type WiringOptions,
  wiringOf,
} from '../board/wiring.ts';
import { InputError } from '../errors.ts';
import type { BusPins } from './bus-pins.ts';
import type { Survey } from './survey.ts';

const WIDEST_DEFAULT_ROW = 16;
const SNAKE_SET_UP = [0x0900, 0x0a02, 0x0b07, 0x0c01, 0x0f00];
/** The chip that was taped out sends each of those words five times to its four modules. */
export const SNAKE_SET_UP_WORDS = 5;
/** Code B uses only a digit's low four bits and its point. */
const UNUSED_BY_CODE_B = 0x70;
export const ALL_CODE_B = 0xff;

export interface DisplayOptions extends WiringOptions {
  /** The number of modules. */
  readonly chain?: number;
  /** Whether the modules start awake with all their digits scanned, rather than as at power-up. */
  readonly awake?: boolean;
  /** The decode-mode register at the start, with a bit for each digit that is in Code B. */
  readonly decodeMode?: number;
}

export interface Assumptions {
  readonly wiring: Wiring;
  /** Whether this is Snake's panel, by its set-up or by the names of its pins. */
  readonly isSnake: boolean;
  readonly isAwake: boolean;
  readonly decodeMode: number;
  /** These two say that the value above is a guess, which the report must mention. */
  readonly isAwakeGuessed: boolean;
  readonly isDecodeModeGuessed: boolean;
  /** Whether the data would suit Code B digits, though it is drawn as a matrix. */
  readonly mayBeDigits: boolean;
}

export function assume(given: DisplayOptions, { frames }: Survey, pins: BusPins): Assumptions {
  const words = frames.flat();
  const dataFor = (test: (address: number) => boolean): number[] =>
    words.filter((word) => test(addressOf(word))).map((word) => word & 0xff);
  const modes = dataFor((address) => address === Address.decodeMode);
  const digits = dataFor((address) => address >= 1 && address <= DIGITS);
  const hasSetUp = dataFor((address) => address === Address.shutdown || address === Address.scanLimit).length > 0;

  const seemsSnake = /^max_din/i.test(pins.din.variable.name) || isSetUpLikeSnake(frames);
  const chain = given.chain ?? chainOf(frames, seemsSnake);
  const isSnake = seemsSnake && chain === SNAKE_MODULES;
  const isAwake = given.awake ?? !hasSetUp;
  const isModeUnknown = isAwake && given.decodeMode === undefined && modes.length === 0;
  const suitsCodeB = digits.some(Boolean) && digits.every((data) => (data & UNUSED_BY_CODE_B) === 0);
  const layout = given.layout ?? (given.decodeMode || modes.some(Boolean) ? 'digits' : undefined);
  const isDecodeModeGuessed = isModeUnknown && layout === 'digits';
  return {
    wiring: wiringFor(chain, isSnake, { ...given, layout }),
    isSnake,
    isAwake,
    decodeMode: given.decodeMode ?? (isDecodeModeGuessed && suitsCodeB ? ALL_CODE_B : 0),
    isAwakeGuessed: isAwake && given.awake === undefined,
    isDecodeModeGuessed,
    mayBeDigits: isModeUnknown && suitsCodeB && layout === undefined && !isSnake,
  };
}

/** Whether all modules get the same set-up words, and only Snake's. Most programs send all of them but its intensity. */
function isSetUpLikeSnake(frames: readonly number[][]): boolean {
  const setUp = frames.filter((words) => words.some((word) => addressOf(word) > DIGITS));
  return (
    setUp.some(([word]) => addressOf(word) === Address.intensity) &&
    setUp.every((words) => SNAKE_SET_UP.includes(words[0]) && words.every((word) => word === words[0]))
  );
}

/** The commonest number of words in a frame. Snake's set-up counts as four, unless other frames show more modules. */
function chainOf(frames: readonly number[][], seemsSnake: boolean): number {
  const isLongSetUp = (words: readonly number[]): boolean =>
    words.length === SNAKE_SET_UP_WORDS && words.every((word) => word === words[0] && addressOf(word) > DIGITS);
  const others = commonestLength(frames.filter((words) => !isLongSetUp(words)));
  if (others === SNAKE_MODULES || (others === undefined && seemsSnake)) return SNAKE_MODULES;
  const chain = commonestLength(frames) ?? 1;
  if (chain <= LONGEST_CHAIN) return chain;
  throw new InputError(`most frames have ${chain} words, but the longest chain is ${LONGEST_CHAIN}; give --chain`);
}

function commonestLength(frames: readonly number[][]): number | undefined {
  const tally = new Map<number, number>();
  for (const { length } of frames) tally.set(length, (tally.get(length) ?? 0) + 1);
  return [...tally].sort(([, some], [, others]) => others - some)[0]?.[0];
}

/** With no layout, matrices are wired like Snake's. A named one follows MD_MAX72XX: one row, fed from the right. */
function wiringFor(chain: number, isSnake: boolean, options: WiringOptions): Wiring {
  const { layout, columns, order } = options;
  if (layout === 'digits') return wiringOf(chain, { ...options, columns: columns ?? 1 });
  if (chain === SNAKE_MODULES && (isSnake || !layout)) return snakeWiring(options);
  if (layout) return wiringOf(chain, { ...options, order: order ?? 'right-to-left' });
  return wiringOf(chain, { ...options, columns: columns ?? WIDEST_DEFAULT_ROW });
}
