import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Chip } from '../../model/game/chips.ts';
import type { Verilog } from '../../model/verilog/yosys.ts';
import { RTL_FOLDER, verilogFiles } from '../icarus/sources.ts';

/** The package's Verilog, set up as `chip`. A file is named after its module, so no two have one name. */
export function verilogOf({ design, parameters }: Chip): Verilog {
  const files = verilogFiles([RTL_FOLDER]).map((path) => [basename(path), readFileSync(path, 'utf8')]);
  return { files: Object.fromEntries(files), top: design.name, parameters };
}
