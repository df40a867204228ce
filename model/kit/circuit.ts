// The parts of a whole circuit, flattened. The kit makes them from TypeScript, and the Verilog reader from Verilog.

import type { Input, Memory, Signal } from './signal.ts';
import type { Statement, TriggeredBlock } from './statement.ts';

export interface Circuit {
  /** It is not among the signals, since it is low whenever they are read. */
  readonly clock: Input;
  /** Every signal at every level, in the order declared. The first is `rst_n`. */
  readonly signals: readonly Signal[];
  readonly outputs: readonly Signal[];
  readonly memories: readonly Memory[];
  /** The kit's `always` blocks. They run when the clock rises, unless `rst_n` holds the registers in reset. */
  readonly blocks: readonly (readonly Statement[])[];
  /** The blocks that name their own edges, as Verilog's do. */
  readonly triggered: readonly TriggeredBlock[];
}
