// A compiled program with its own memory, ready to run.

import type { Program } from './program.ts';
import { Log } from './watch.ts';

export class Machine {
  readonly program: Program;
  readonly words: Int32Array;
  /** The part of `words` that is the design's inputs, registers and memories. */
  readonly state: Int32Array;
  readonly logs: readonly Log[];
  /** Runs from 1 to `cycles` cycles, stopping early when a log is full. Returns how many it ran. */
  readonly run: (cycles: number) => number;

  constructor(program: Program) {
    const memory = program.writer.createMemory();
    this.program = program;
    this.words = new Int32Array(memory.buffer);
    this.state = this.words.subarray(0, program.plan.layout.size);
    this.logs = program.logs.map((at) => new Log(this.words, at));
    this.run = new WebAssembly.Instance(program.module, { env: { memory } }).exports.run as Machine['run'];
  }

  /** To be called after the state is changed from outside. */
  wakeAll(): void {
    this.words[this.program.wakeSlot] = -1;
  }
}
