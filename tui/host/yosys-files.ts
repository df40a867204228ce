// The files of the installed Yosys that a browser needs. `paths` maps each one's name on the site to its place on the disk.

import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The folder is named after the version, so a browser may keep its files for ever. */
export function yosysFiles(): { folder: string; paths: Map<string, string> } {
  const source = dirname(createRequire(import.meta.url).resolve('@yowasp/yosys'));
  const { version } = JSON.parse(readFileSync(join(source, '../package.json'), 'utf8'));
  const folder = `yosys-${version}`;
  const names = readdirSync(source).filter((name) => /\.(js|wasm)$/.test(name));
  return { folder, paths: new Map(names.map((name) => [`${folder}/${name}`, join(source, name)])) };
}
