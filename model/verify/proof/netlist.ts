// The Verilog as Yosys reads it: one flat module of cells, with every register and every X still in it.

import { printable } from '../../errors.ts';
import type { Design } from '../../kit/design.ts';
import { VerilogError } from '../../verilog/diagnostic.ts';
import { elaborate } from '../../verilog/elaborate.ts';
import type { VerilogProject } from '../../verilog/project.ts';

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

export async function readFlatNetlist(project: VerilogProject, design: Design): Promise<Netlist> {
  const commands = [
    'proc -norom',
    'flatten -noscopeinfo',
    // $display and assertions drive nothing.
    'delete t:$print t:$check',
    // Without this, an address past the end of a memory would wrap round, where Verilog gives an X.
    'memory_memx',
    'memory_collect',
    'memory_map -keepdc',
    // What can affect neither a port nor one of the model's registers goes.
    `setattr -set keep 1 ${design.registers.map(({ path }) => `w:${path}`).join(' ')}`,
    'opt_expr -keepdc',
    'opt_clean',
    'tee -q -o check.log check',
    'write_json netlist.json',
  ];
  const { files } = await elaborate(project, commands);
  // A loop or a net with two drivers can be a contradiction, from which anything could be proved.
  if (!files['check.log'].includes('Found and reported 0 problems.')) {
    const [, problem = 'a fault in its wiring'] = /^Warning: (.*?)[:.]?$/m.exec(files['check.log']) ?? [];
    throw new VerilogError({ message: `nothing can be proved of this Verilog: ${printable(problem)}` });
  }
  // The solver would take a floating bit for a 0.
  return JSON.parse(files['netlist.json'], (_, value) => (value === 'z' ? 'x' : value)).modules[project.top];
}
