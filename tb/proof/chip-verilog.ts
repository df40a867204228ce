import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Chip } from '../../model/board/chips.ts';
import type { Verilog } from './yosys.ts';

const RTL = join(dirname(createRequire(import.meta.url).resolve('snake-asic/package.json')), 'rtl');

/** The package's Verilog, set up as `chip`. A file is named after its module, so no two have one name. */
export function verilogOf({ design, parameters }: Chip): Verilog {
  const paths = readdirSync(RTL, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.v'));
  const files = Object.fromEntries(paths.sort().map((path) => [basename(path), readFileSync(join(RTL, path), 'utf8')]));
  return { files, top: design.name, parameters };
}
