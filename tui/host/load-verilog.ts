// A project's `Design`: from the cache if the same text has been read before, and otherwise from Yosys.

import type { Design } from '../../model/kit/design.ts';
import { designOf } from '../../model/verilog/design.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';
import type { Reading } from '../../model/verilog/reading.ts';
import { cacheEntry } from './reading-cache.ts';

/** It throws a `VerilogError` for bad Verilog. `signal` ends a reading whose result is no longer wanted. */
export async function loadVerilog(
  project: VerilogProject,
  signal?: AbortSignal,
): Promise<{ design: Design } & Pick<Reading, 'warnings'>> {
  const reading = await readVerilog(project, signal);
  return { design: designOf(reading), warnings: reading.warnings };
}

/** As `loadVerilog`, with a result that can be posted to another thread. */
export async function readVerilog(project: VerilogProject, signal?: AbortSignal): Promise<Reading> {
  const { top, sources, files, searchFolders, defines, parameters } = project;
  const plain = { top, sources, files, searchFolders, defines, parameters };
  const entry = cacheEntry(plain);
  const cached = entry.load();
  if (cached) return cached;
  const { readInThread } = await import('./reader-thread.ts');
  const reading = await readInThread(plain, signal);
  entry.save(reading);
  return reading;
}

/** Has Yosys read `project` in the background, so that it is quick when a save comes. */
export function warmUpYosys(project: VerilogProject): void {
  void import('./reader-thread.ts').then(({ warmUp }) => warmUp(project));
}
