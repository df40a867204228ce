// Runs Yosys, which is WebAssembly and sees only the files that it is handed.

import { Exit, runYosys } from '@yowasp/yosys';
import { InputError } from '../errors.ts';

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
    return (await runYosys(['-q', '-w', 'Replacing memory', 'script.ys'], inputs, {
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
