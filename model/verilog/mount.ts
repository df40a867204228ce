// A project as Yosys is given it. Yosys has a file system of its own, which cannot follow `..`, and its scripts cannot
// hold every character of a path. So each file gets a plain name there, and the Verilog is made to use that name.

import { rewordedForYosys } from './limits-of-yosys.ts';
import type { Files, VerilogProject } from './project.ts';
import { placesFor } from './resolve/paths.ts';

/** What stands in Yosys's messages for a file, with its number. */
const MOUNTED_NAME = /\bfile(\d+)\.hdl\b/g;
const STRING_OR_COMMENT = /\/\/.*|\/\*[\s\S]*?\*\/|(`include\s*|\$readmem[bh]\s*\(\s*)?"((?:[^"\\\n]|\\.)*)"/g;

export function mountedName(project: VerilogProject, path: string): string {
  return `file${Object.keys(project.files).indexOf(path)}.hdl`;
}

export function mountedFiles(project: VerilogProject): Files {
  const entries = Object.entries(project.files);
  return Object.fromEntries(
    entries.map(([path, text], n) => [`file${n}.hdl`, rewordedForYosys(withMountedNames(project, path, text))]),
  );
}

/** `text`, which stands in the file `from`, with each string that names a file of the project changed to suit. */
export function withMountedNames(project: VerilogProject, from: string, text: string): string {
  return text.replace(STRING_OR_COMMENT, (whole, reader = '', name = '') => {
    const mayBeFile = reader !== '' || /[./]/.test(name);
    const places = mayBeFile ? placesFor(name, from, project.searchFolders) : [];
    const path = places.find((place) => Object.hasOwn(project.files, place));
    return path === undefined ? whole : `${reader}"${mountedName(project, path)}"`;
  });
}

/** A text from Yosys, with the user's own names for the files. `paths` are the keys of the project's files. */
export function withOwnNames(paths: readonly string[], text: string): string {
  return text.replace(MOUNTED_NAME, (whole, number) => paths[number] ?? whole);
}
