// Everything that `import … from 'snake-asic/verilog'` gives.

import { InputError } from './errors.ts';
import { type Chip, chipOf } from './game/chips.ts';
import { designOf } from './verilog/design.ts';
import type { Diagnostic } from './verilog/diagnostic.ts';
import type { Files } from './verilog/project.ts';
import { readNetlist } from './verilog/read.ts';
import { memoryFileSystem, resolveProject } from './verilog/resolve/resolve.ts';

export { type Diagnostic, formatDiagnostic, VerilogError } from './verilog/diagnostic.ts';

type Values = Readonly<Record<string, string | number>>;

export interface VerilogOptions {
  /** Needed only if several modules could be the top. */
  readonly top?: string;
  readonly defines?: Values;
  /** For the top module. */
  readonly parameters?: Values;
}

export interface VerilogChip extends Chip {
  readonly warnings: readonly Diagnostic[];
}

/** `sources` is one text, or the texts of a project by path. It holds up the calling thread while Yosys runs. */
export async function readVerilog(sources: string | Files, options: VerilogOptions = {}): Promise<VerilogChip> {
  const files = typeof sources === 'string' ? { 'top.v': sources } : sources;
  if (!files || Object.values(files).some((text) => typeof text !== 'string')) {
    throw new InputError("give readVerilog() text, as in readVerilog({ 'top.v': readFileSync('top.v', 'utf8') })");
  }
  const [defines, parameters] = [options.defines, options.parameters].map((values = {}) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)])),
  );
  const project = await resolveProject(memoryFileSystem(files), {
    paths: ['.'],
    top: options.top,
    defines,
    parameters,
  });
  const reading = await readNetlist(project);
  return { ...chipOf(designOf(reading)), warnings: reading.warnings };
}
