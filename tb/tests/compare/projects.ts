// Verilog projects for tests: a single text, or one of our chips with some edits.

import { expect } from 'vitest';
import { projectOfChip } from '../../../tui/host/verilog-project.ts';

export function projectOf(text, top = 'top') {
  return { top, sources: ['top.v'], files: { 'top.v': text }, searchFolders: [], defines: {}, parameters: {} };
}

/** Each edit is [the end of a file's path, before, after]. */
export async function editedChip(chip, ...edits) {
  const project = await projectOfChip(chip);
  const files = { ...project.files };
  for (const [file, before, after] of edits) {
    const path = project.sources.find((source) => source.endsWith(`/${file}`));
    const text = files[path].replace(before, after);
    expect(text).not.toBe(files[path]);
    files[path] = text;
  }
  return { ...project, files };
}
