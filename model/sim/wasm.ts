// The little of WebAssembly's binary format that the compiler needs. Every value is an i32.

/** Bytes, nested as it suits whoever builds them. */
export type Code = number | readonly Code[];

export const op = {
  select: 0x1b,
  eqz: 0x45,
  eq: 0x46,
  ne: 0x47,
  lt: 0x49,
  gt: 0x4b,
  le: 0x4d,
  ge: 0x4f,
  popcnt: 0x69,
  add: 0x6a,
  sub: 0x6b,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  shr: 0x76,
} as const;

const [BLOCK, LOOP, IF, ELSE, END, BR, BR_IF, BR_TABLE] = [0x02, 0x03, 0x04, 0x05, 0x0b, 0x0c, 0x0d, 0x0e];
const [NO_RESULT, I32] = [0x40, 0x7f];

export const WORD_BYTES = 4;

function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

export function i32(value: number): Code {
  return [0x41, signed(value | 0)];
}

/** Somewhere that holds a value. */
export interface Place {
  readonly get: Code;
  set(value: Code): Code;
}

/** Hands out a function's locals. The first is its parameter. */
export class Locals {
  count = 0;

  add(): Place {
    const index = unsigned(this.count++);
    return { get: [0x20, index], set: (value) => [value, 0x21, index] };
  }
}

/** Word `slot` of memory, or the word `byteOffset` bytes past it. */
export function word(slot: number, byteOffset: Code = i32(0)): Place {
  const alignedAddress = [2, unsigned(slot * WORD_BYTES)];
  return { get: [byteOffset, 0x28, alignedAddress], set: (value) => [byteOffset, value, 0x36, alignedAddress] };
}

export function arrayWord(firstSlot: number, index: Code): Place {
  return word(firstSlot, [index, i32(2), op.shl]);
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

export function jumpTable(subject: Code, arms: ReadonlyMap<number, Code>, otherwise: Code): Code {
  const cases = [...arms.keys()];
  const depths = Array.from({ length: Math.max(-1, ...cases) + 1 }, (_, value) =>
    unsigned(arms.has(value) ? cases.indexOf(value) : cases.length),
  );
  let code: Code = [BLOCK, NO_RESULT, subject, BR_TABLE, vector(depths), unsigned(cases.length), END];
  for (const [n, body] of [...arms.values()].entries()) {
    code = [BLOCK, NO_RESULT, code, body, BR, unsigned(cases.length - n), END];
  }
  return [BLOCK, NO_RESULT, code, otherwise, END];
}

/** A function from one i32, which is local 0, to one i32. */
export interface WasmFunction {
  readonly name: string;
  readonly locals: number;
  readonly body: Code;
}

function toBytes(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (let n = 0; n < code.length; n++) toBytes(code[n], bytes);
  return bytes;
}

function vector(items: readonly Code[]): Code {
  return [unsigned(items.length), items];
}

function sized(code: Code): Code {
  return vector(toBytes(code));
}

function text(ascii: string): Code {
  return vector(Array.from(ascii, (letter) => letter.charCodeAt(0)));
}

/** A module that exports `functions` and imports its memory as `env.memory`. */
export function assemble(functions: readonly WasmFunction[]): WebAssembly.Module {
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = vector([[0x60, vector([I32]), vector([I32])]]);
  const imports = vector([[text('env'), text('memory'), 0x02, 0x00, 1]]);
  const signatures = vector(functions.map(() => 0));
  const exports = vector(functions.map(({ name }, n) => [text(name), 0x00, unsigned(n)]));
  const bodies = vector(functions.map(({ locals, body }) => sized([vector([[unsigned(locals), I32]]), body, END])));
  const sections = [1, sized(types), 2, sized(imports), 3, sized(signatures), 7, sized(exports), 10, sized(bodies)];
  return new WebAssembly.Module(new Uint8Array(toBytes([header, sections])));
}
