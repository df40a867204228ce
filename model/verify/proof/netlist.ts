// The Verilog as Yosys reads it: one flat module of cells, with every register and every X still in it.

import type { Design } from '../../kit/design.ts';
import { elaboration, type Verilog, yosys } from '../../verilog/yosys.ts';

/** The number of a net, or a constant. */
export type Bit = number | '0' | '1' | 'x';

export interface Port {
  readonly direction: string;
  readonly bits: readonly Bit[];
}

export interface Cell {
  readonly type: string;
  /** In binary, high bit first. */
  readonly parameters: Readonly<Record<string, string>>;
  /** Low bit first. */
  readonly connections: Readonly<Record<string, readonly Bit[]>>;
}

export interface Net {
  readonly bits: readonly Bit[];
  readonly attributes: Readonly<Record<string, string>>;
}

/** A module in Yosys's JSON format. */
export interface Netlist {
  readonly ports: Readonly<Record<string, Port>>;
  readonly cells: Readonly<Record<string, Cell>>;
  readonly netnames: Readonly<Record<string, Net>>;
}

export async function readNetlist(verilog: Verilog, design: Design): Promise<Netlist> {
  const commands = [
    ...elaboration(verilog),
    'proc -norom',
    'flatten -noscopeinfo',
    'memory_collect',
    'memory_map -keepdc',
    // What can affect neither a port nor one of the model's registers goes.
    `setattr -set keep 1 ${design.registers.map(({ path }) => `w:${path}`).join(' ')}`,
    'opt_expr -keepdc',
    'opt_clean',
    // A loop or a net with two drivers can be a contradiction, from which anything could be proved.
    'check -assert',
    'write_json netlist.json',
  ];
  const files = await yosys(commands, verilog.files);
  // The solver would take a floating bit for a 0.
  return JSON.parse(files['netlist.json'], (_, value) => (value === 'z' ? 'x' : value)).modules[verilog.top];
}
