// Finds a draft's top module and the files that it needs, as `--rtl` does on a disk.

import { InputError } from '../../../model/errors.ts';
import type { VerilogProject } from '../../../model/verilog/project.ts';
import { VERILOG_FILE } from '../../../model/verilog/resolve/listing.ts';
import { memoryFileSystem, resolveProject } from '../../../model/verilog/resolve/resolve.ts';
import type { Draft } from './draft.ts';

/**
 * Verilog that is being typed may have no top module that can be told by its ports. Then `usualTop` is tried, so
 * that the compiler can name the line at fault.
 */
export async function projectOf({ files }: Draft, usualTop: string): Promise<VerilogProject> {
  const paths = Object.keys(files).filter((path) => VERILOG_FILE.test(path));
  try {
    return await resolveProject(memoryFileSystem(files), { paths });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const declaration = new RegExp(`\\b${usualTop}\\b`);
    if (!paths.some((path) => declaration.test(files[path]))) throw error;
    return { top: usualTop, sources: paths, files, searchFolders: ['.'], defines: {}, parameters: {} };
  }
}
