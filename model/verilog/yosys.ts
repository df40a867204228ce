// Runs Yosys, which is WebAssembly and sees only the files that it is handed.

import { Exit, runYosys as runCommand } from '@yowasp/yosys';
import { VerilogError } from './diagnostic.ts';
import type { Files } from './project.ts';

export interface YosysRun {
  readonly succeeded: boolean;
  /** The files that the commands wrote. */
  readonly files: Files;
  /** Its warnings and errors. */
  readonly log: string;
}

/** It holds up the calling thread until Yosys has finished. */
export async function runYosys(commands: readonly string[], files: Files): Promise<YosysRun> {
  const decoder = new TextDecoder();
  let log = '';
  const keep = (bytes: Uint8Array | null): void => {
    if (bytes) log += decoder.decode(bytes, { stream: true });
  };
  const inputs = { ...files, 'script.ys': commands.join('\n') };
  try {
    const tree = await runCommand(['-q', 'script.ys'], inputs, { stdout: keep, stderr: keep, decodeASCII: false });
    const written = Object.entries(tree ?? {}).filter(
      ([name, file]) => file instanceof Uint8Array && !(name in inputs),
    );
    const texts = written.map(([name, bytes]) => [name, new TextDecoder().decode(bytes as Uint8Array)]);
    return { succeeded: true, files: Object.fromEntries(texts), log };
  } catch (error) {
    if (error instanceof Exit) return { succeeded: false, files: {}, log };
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    const causes = 'look for a construct that it lacks, a module that holds itself, or very deep nesting';
    throw new VerilogError({ message: `Yosys crashed on this Verilog (${log.trim() || error.message}); ${causes}` });
  }
}
