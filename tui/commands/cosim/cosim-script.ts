import { accessSync, constants } from 'node:fs';
import { InputError } from '../../../model/errors.ts';
import type { ChipName } from '../../../model/game/chips.ts';
import type { Script } from '../../../model/script.ts';
import { formatDiagnosis, formatVerdict } from '../../../model/verify/report.ts';
import { type CosimVerdict, cosimulate, RTL_FOLDER, verilogFiles } from '../../../tb/icarus/cosimulate.ts';
import { diagnose } from '../../../tb/icarus/diagnose.ts';
import { commandLine } from '../../host/command-line.ts';
import { fileError } from '../../host/file-errors.ts';
import { print, withOutputs } from '../../host/outputs.ts';
import { withProgress } from '../../host/progress.ts';
import { readScript } from '../../host/read-script.ts';

export interface CosimCommandOptions {
  readonly chip?: ChipName;
  readonly rtl?: string[];
  readonly until?: number;
  readonly vcd?: string;
}

/** How far past a mismatch the command that reproduces it runs. */
const CYCLES_PAST_MISMATCH = 10;

export async function cosimScript(path: string, { chip, rtl, until, vcd }: CosimCommandOptions): Promise<void> {
  const written = readScript(path, chip);
  const script = { ...written, end: until ?? written.end };
  const verdict = await withOutputs([path, ...listVerilog(rtl)], (outputs) => {
    const output = vcd === undefined ? undefined : outputs.open('--vcd', vcd);
    const onTrace = output && ((chunk: Uint8Array) => output.write(chunk));
    return withProgress('co-simulating', script.end, (onProgress) =>
      cosimulate(script, { rtl, atPins: rtl !== undefined, onTrace, onProgress }),
    );
  });
  const say = vcd === '-' ? (text: string) => process.stderr.write(text) : print;
  if (verdict.mismatch) process.exitCode = 1;
  say(formatVerdict(verdict, 'Verilog'));
  if (!verdict.mismatch) return;

  say(await findCause(script, verdict, rtl));
  const end = String(verdict.mismatch.cycle + CYCLES_PAST_MISMATCH);
  const words = ['cosim', path, '--chip', script.chip.name, ...(rtl ? ['--rtl', ...rtl] : []), '--until', end];
  say(`\nTo see it again, with a trace of every wire:\n  ${commandLine([...words, '--vcd', 'mismatch.vcd'])}\n`);
}

function listVerilog(paths: readonly string[] = [RTL_FOLDER]): string[] {
  try {
    const files = verilogFiles(paths);
    for (const file of files) accessSync(file, constants.R_OK);
    return files;
  } catch (error) {
    throw fileError('read', (error as NodeJS.ErrnoException).path ?? '', error);
  }
}

async function findCause(script: Script, { inside, otherChip }: CosimVerdict, rtl?: string[]): Promise<string> {
  if (!inside || otherChip) return '';
  try {
    const diagnosis = await withProgress('looking for the cause', inside.cycle + 1, (onProgress) =>
      diagnose(script, inside, { rtl, onProgress }),
    );
    return `\n${formatDiagnosis(inside, diagnosis)}`;
  } catch (error) {
    // The mismatch stands, whatever becomes of the second run.
    if (error instanceof InputError) return `\nThe search for the cause failed: ${error.message}\n`;
    throw error;
  }
}
