// A WebAssembly module while it is being written: its functions, their locals, and its memory.

import { type Code, END, I32, local, type Place, unsigned, vector, word } from './code.ts';

const WORDS_IN_PAGE = 16_384;
/** V8 compiles a function with many more locals than this slowly, and refuses one with 50,000. */
const MOST_LOCALS = 1000;
const CALL = 0x10;

/** Hands out one function's locals. */
export class Locals {
  /** The first is the parameter of a function that has one. */
  count = 0;
  private readonly free: Place[] = [];
  private readonly module: ModuleWriter;

  constructor(module: ModuleWriter) {
    this.module = module;
  }

  /** One that no code has used yet. */
  add(): Place {
    return this.count < MOST_LOCALS ? local(this.count++) : this.module.addWord();
  }

  /** One that the code from here on may use, until it is given back. */
  borrow(): Place {
    return this.free.pop() ?? this.add();
  }

  giveBack(places: readonly Place[]): void {
    for (const place of places) this.free.push(place);
  }
}

export class ModuleWriter {
  private readonly functions: { name?: string; bytes: number[] }[] = [];
  private readonly tables = new Map<readonly number[], number>();
  private used: number;

  /** The first `reserved` words of memory are the caller's. */
  constructor(reserved: number) {
    this.used = reserved;
  }

  /** Reserves `size` words and gives the slot of the first. */
  allocate(size: number): number {
    this.used += size;
    return this.used - size;
  }

  addWord(): Place {
    return word(this.allocate(1));
  }

  slotOfTable(table: readonly number[]): number {
    if (!this.tables.has(table)) this.tables.set(table, this.allocate(table.length));
    return this.tables.get(table) as number;
  }

  /** Gives the code that calls it. One with a `name` is exported, and takes and returns a number; others do neither. */
  addFunction(locals: Locals, body: Code, name?: string): Code {
    this.functions.push({ name, bytes: toBytes([vector([[unsigned(locals.count), I32]]), body, END]) });
    return [CALL, unsigned(this.functions.length - 1)];
  }

  /** It imports its memory as `env.memory`. */
  assemble(): WebAssembly.Module {
    const { functions } = this;
    const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    const types = vector([[], [I32]].map((numbers) => [0x60, vector(numbers), vector(numbers)]));
    const imports = vector([[text('env'), text('memory'), 0x02, 0x00, 1]]);
    const signatures = vector(functions.map(({ name }) => (name ? 1 : 0)));
    const exports = vector(functions.flatMap(({ name }, n) => (name ? [[text(name), 0x00, unsigned(n)]] : [])));
    const sizes = functions.map(({ bytes }) => toBytes(unsigned(bytes.length)));
    const bodies = toBytes(unsigned(functions.length)).concat(
      ...functions.flatMap(({ bytes }, n) => [sizes[n], bytes]),
    );
    const sections = [1, sized(types), 2, sized(imports), 3, sized(signatures), 7, sized(exports)];
    return new WebAssembly.Module(
      new Uint8Array(toBytes([header, sections, 10, unsigned(bodies.length)]).concat(bodies)),
    );
  }

  createMemory(): WebAssembly.Memory {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(this.used / WORDS_IN_PAGE) });
    for (const [table, slot] of this.tables) new Uint32Array(memory.buffer).set(table, slot);
    return memory;
  }
}

function toBytes(code: Code): number[] {
  const bytes: number[] = [];
  for (const pending = [code]; pending.length > 0; ) {
    const next = pending.pop() as Code;
    if (typeof next === 'number') bytes.push(next);
    else for (let n = next.length - 1; n >= 0; n--) pending.push(next[n]);
  }
  return bytes;
}

function sized(code: Code): Code {
  return vector(toBytes(code));
}

function text(ascii: string): Code {
  return vector(Array.from(ascii, (letter) => letter.charCodeAt(0)));
}
