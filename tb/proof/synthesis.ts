// How big a circuit is, in Yosys's generic gates.

import { elaborate } from '../../model/verilog/elaborate.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';

export interface Size {
  /** Gates, flip-flops and latches together. */
  readonly cells: number;
  readonly flipFlops: number;
  readonly latches: number;
}

export async function synthesize(project: VerilogProject): Promise<Size> {
  const commands = ['synth -flatten', 'check -assert', 'tee -o size.json stat -json'];
  const { design } = JSON.parse((await elaborate(project, commands)).files['size.json']);
  const counts = Object.entries<number>(design.num_cells_by_type);
  const count = (kind: RegExp): number => counts.reduce((sum, [type, cells]) => sum + (kind.test(type) ? cells : 0), 0);
  return { cells: count(/^\$_/), flipFlops: count(/DFF/), latches: count(/LATCH|_SR_/) };
}
