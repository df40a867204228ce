// The few WebAssembly instructions that the compiler needs, in the binary format.

/** Bytes, nested as it suits whoever builds them. */
export type Code = number | readonly Code[];

/** On unsigned 32-bit numbers. */
export const op = {
  trap: 0x00,
  select: 0x1b,
  eqz: 0x45,
  eq: 0x46,
  ne: 0x47,
  lt: 0x49,
  gt: 0x4b,
  popcnt: 0x69,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  div: 0x6e,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  shr: 0x76,
} as const;

/** On unsigned 64-bit numbers. */
export const longOp = {
  widen: 0xad,
  add: 0x7c,
  mul: 0x7e,
  div: 0x80,
  or: 0x84,
  raise: [0x42, 32, 0x86],
  lowWord: 0xa7,
  highWord: [0x42, 32, 0x88, 0xa7],
} as const;

export const [END, I32] = [0x0b, 0x7f];
const [BLOCK, LOOP, IF, ELSE, BR, BR_IF, BR_TABLE, NO_RESULT] = [0x02, 0x03, 0x04, 0x05, 0x0c, 0x0d, 0x0e, 0x40];

export const WORD_BYTES = 4;
/** A jump table may have this many entries for each key. With sparser keys, they are tested one by one. */
const TABLE_PADDING = 16;

export function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

export function vector(items: readonly Code[]): Code {
  return [unsigned(items.length), items];
}

export function i32(value: number): Code {
  return [0x41, signed(value | 0)];
}

/** Somewhere that holds a value. */
export interface Place {
  readonly get: Code;
  set(value: Code): Code;
}

export function local(number: number): Place {
  const index = unsigned(number);
  return { get: [0x20, index], set: (value) => [value, 0x21, index] };
}

/** Word `slot` of memory, or the word `byteOffset` bytes past it. */
export function word(slot: number, byteOffset: Code = i32(0)): Place {
  const alignedAddress = [2, unsigned(slot * WORD_BYTES)];
  return { get: [byteOffset, 0x28, alignedAddress], set: (value) => [byteOffset, value, 0x36, alignedAddress] };
}

export function arrayWord(firstSlot: number, index: Code): Place {
  return word(firstSlot, [index, i32(2), op.shl]);
}

export function setBits(place: Place, bits: Code): Code {
  return place.set([place.get, bits, op.or]);
}

export function ifThen(condition: Code, then: Code, otherwise?: Code): Code {
  return [condition, IF, NO_RESULT, then, otherwise === undefined ? [] : [ELSE, otherwise], END];
}

/** Evaluates only the side that `condition` chooses. */
export function choose(condition: Code, ifTrue: Code, ifFalse: Code): Code {
  return [condition, IF, I32, ifTrue, ELSE, ifFalse, END];
}

/** Repeats `body` while all of `conditions` hold. */
export function doWhile(body: Code, ...conditions: Code[]): Code {
  const exits = conditions.map((condition) => [condition, op.eqz, BR_IF, 1]);
  return [BLOCK, NO_RESULT, LOOP, NO_RESULT, body, exits, BR, 0, END, END];
}

/** Runs the arm whose keys have the subject, else the last arm. With `hasResult`, each arm leaves a value. */
export function jump(
  subject: Place,
  keys: readonly (readonly number[])[],
  arms: readonly Code[],
  hasResult: boolean,
): Code {
  const targets = new Map(keys.flatMap((values, arm) => values.map((value) => [value, arm])));
  const greatest = [...targets.keys()].reduce((most, value) => Math.max(most, value));
  const rest = unsigned(keys.length);
  const entry = (_: unknown, value: number): Code => unsigned(targets.get(value) ?? keys.length);
  const dispatch =
    greatest < TABLE_PADDING * targets.size
      ? [subject.get, BR_TABLE, vector(Array.from({ length: greatest + 1 }, entry)), rest]
      : [[...targets].map(([value, arm]) => [subject.get, i32(value), op.eq, BR_IF, unsigned(arm)]), BR, rest];
  const bodies = arms.map((body, arm) => [END, body, BR, unsigned(keys.length - arm)]);
  return [BLOCK, hasResult ? I32 : NO_RESULT, arms.map(() => [BLOCK, NO_RESULT]), dispatch, bodies, END];
}
