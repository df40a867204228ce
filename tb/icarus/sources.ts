// The Verilog files to compile.

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, printable } from '../../model/errors.ts';
import { packagePath } from '../../tui/host/package-path.ts';
import { readCode } from './source-text.ts';

/** The package's own Verilog. */
export const RTL_FOLDER = packagePath('rtl');

const VERILOG_FILE = /\.s?v$/i;

/** The files that `paths` name, in order and each once. A folder stands for the .v and .sv files at any depth in it. */
export function verilogFiles(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    if (!existsSync(path))
      throw new InputError(`there is no ${printable(path)}; give Verilog files or folders of them`);
    const found = statSync(path).isDirectory() ? filesIn(path) : [path];
    if (found.length === 0) throw new InputError(`${printable(path)} has no .v or .sv file; give a folder of Verilog`);
    return found;
  });
  const unfit = files.find((file) => /["\n]/.test(file));
  if (unfit)
    throw new InputError(`${printable(unfit)} has a double quote or line break, which Icarus cannot take; rename it`);
  return [...new Map(files.map((file) => [realpathSync.native(file), file])).values()];
}

/**
 * What Icarus is given. A folder's testbenches are left out, as they may be written for another simulator.
 * Files of macros go first, then packages, as it must see each before any use of it.
 */
export function designFiles(paths: readonly string[]): string[] {
  const sources = verilogFiles(paths).map((file) => {
    const code = readCode(file);
    return { file, code, rank: [/^/, /\bendpackage\b/, /\bendmodule\b/].findLastIndex((kind) => kind.test(code)) };
  });
  const kept = sources.filter(({ file, code }) => paths.includes(file) || !isTestbench(code));
  return kept.sort((one, other) => one.rank - other.rank).map(({ file }) => file);
}

/** It has modules, and none of them has a port. */
function isTestbench(code: string): boolean {
  const modules = [...code.matchAll(/\b(?:module|program)\s+[^\s(#;]+\s*(?:(;)|(\(\s*\)))?/g)];
  return modules.length > 0 && modules.every(([, bare, empty]) => bare ?? empty);
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path);
      return VERILOG_FILE.test(entry.name) ? [path] : [];
    });
}
