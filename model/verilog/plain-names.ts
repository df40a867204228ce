// Yosys and Icarus are given copies of a project's files under plain names, and the Verilog is made to use those. So
// they read exactly the files that the resolver chose, whatever characters their paths have.

import type { Files, VerilogProject } from './project.ts';
import { placesFor } from './resolve/paths.ts';
import { COMMENT_OR_STRING } from './source-text.ts';

/** A pattern for the name of a copy. */
export const PLAIN_NAME = String.raw`f\d+\.hd`;
const NAME_IN_MESSAGE = new RegExp(String.raw`(?:\./)?\b(${PLAIN_NAME})\b`, 'g');
const READS_A_FILE = /(`include|\$(readmem[bh]|fopen)\s*\()\s*$/;
/** How much of the text on each side of a string is looked at. */
const CONTEXT = 80;

/** It is short, since it must fit wherever the real name did, as in a parameter of a fixed width. */
function nameOfCopy(index: number): string {
  return `f${index}.hd`;
}

export function plainName(project: VerilogProject, path: string): string {
  return nameOfCopy(Object.keys(project.files).indexOf(path));
}

/** The copies. Each is passed through `adapt`, which must keep every line's number. */
export function plainFiles(project: VerilogProject, adapt: (text: string) => string): Files {
  const entries = Object.entries(project.files);
  return Object.fromEntries(
    entries.map(([path, text], n) => [nameOfCopy(n), adapt(withPlainNames(project, path, text))]),
  );
}

/** The project's macros, as Verilog. */
export function macroDefinitions(project: VerilogProject): string {
  const lines = Object.entries(project.defines).map(([name, value]) => `\`define ${name} ${value}\n`);
  return withPlainNames(project, project.sources[0], lines.join(''));
}

/** The top module's parameters, as they stand between `#(` and `)`. */
export function parameterList(project: VerilogProject): string {
  const settings = Object.entries(project.parameters).map(([name, value]) => `.${name}(${value})`);
  return withPlainNames(project, project.sources[0], settings.join(', '));
}

/** `text`, which stands in the file `from`, with each string that names a file of the project changed to suit. */
function withPlainNames(project: VerilogProject, from: string, text: string): string {
  return text.replace(COMMENT_OR_STRING, (token, start: number) => {
    if (token[0] !== '"') return token;
    const end = start + token.length;
    const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
    // It may be only the end of a path that is put together, as in {FOLDER, "rom.hex"}.
    const isLastPiece = /,\s*$/.test(before) && /^\s*\}/.test(after);
    if (isLastPiece || !(/[./]/.test(token) || READS_A_FILE.test(before))) return token;
    const places = placesFor(token.slice(1, -1), from, project.searchFolders);
    const path = places.find((place) => Object.hasOwn(project.files, place));
    return path === undefined ? token : `"${plainName(project, path)}"`;
  });
}

/** A compiler's message, with the user's own names for the files. `paths` are the keys of the project's files. */
export function withOwnNames(paths: readonly string[], text: string): string {
  return text.replace(NAME_IN_MESSAGE, (whole, name) => paths[Number.parseInt(name.slice(1), 10)] ?? whole);
}
