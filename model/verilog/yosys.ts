// Runs Yosys, which is WebAssembly and sees only the files that it is handed.

import { Exit, runYosys as runCommand } from '@yowasp/yosys';
import { InputError } from '../errors.ts';
import { VerilogError } from './diagnostic.ts';

/** Text by path. */
export type Files = Readonly<Record<string, string>>;

/** Verilog, and how to build one circuit from it. */
export interface Verilog {
  readonly files: Files;
  readonly top: string;
  readonly parameters: Readonly<Record<string, number>>;
}

/** Runs `commands` and returns the files as they then stand. */
export async function yosys(commands: readonly string[], files: Files): Promise<Files> {
  const log: BlobPart[] = [];
  const keep = (bytes: Uint8Array | null): void => void (bytes && log.push(bytes.slice()));
  const inputs = { ...files, 'script.ys': commands.join('\n') };
  try {
    return (await runCommand(['-q', '-w', 'Replacing memory', 'script.ys'], inputs, {
      stdout: keep,
      stderr: keep,
    })) as Files;
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    throw new InputError(`Yosys stopped: ${(await new Blob(log).text()).trim()}`);
  }
}

/** The commands that read `verilog` and leave its top module and what that uses. */
export function elaboration({ files, top, parameters }: Verilog): string[] {
  const settings = Object.entries(parameters).map(([name, value]) => ` -chparam ${name} ${value}`);
  return [
    `read_verilog -defer -nosynthesis ${Object.keys(files).join(' ')}`,
    `hierarchy -simcheck -top ${top}${settings.join('')}`,
  ];
}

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
