// One run of a script on Icarus, from Verilog files to a trace being read.

import { InputError, printable } from '../../model/errors.ts';
import { VcdReader } from '../../model/formats/vcd/reader.ts';
import type { Script } from '../../model/script.ts';
import { compile } from './compile.ts';
import { Dump } from './dump.ts';
import { hasIcarus, missingIcarus } from './install.ts';
import { type Ending, makePipe, simulate } from './simulate.ts';
import { findLoop } from './slips.ts';
import { designFiles, RTL_FOLDER } from './sources.ts';
import type { Hook } from './testbench.ts';
import { withWorkspace } from './workspace.ts';

export interface RunOptions {
  /** Verilog files or folders, in place of the package's. */
  readonly rtl?: readonly string[];
  /** Is given Icarus's VCD as it comes. */
  readonly onTrace?: (chunk: Uint8Array) => void;
  readonly onProgress?: (cycles: number) => void;
  /** How many seconds simulated time may stand still before that counts as a hang. */
  readonly patience?: number;
}

/** What reads the trace. */
export interface Follower {
  /** How many cycles Icarus has finished. */
  readonly cycles: number;
  /** Whether the rest of the run is of no interest. */
  readonly isSettled: boolean;
  /** Whether what it has seen is a result, even if the simulation goes no further. */
  readonly hasResult: boolean;
}

const DEFAULT_PATIENCE_S = 10;
const LONGEST_LAST_WORDS = 200;

/** `follow` is told which `hooks` the Verilog refused. It is an error if the run ends before there is a result. */
export async function runIcarus<Result extends Follower>(
  script: Script,
  hooks: readonly Hook[],
  { rtl = [RTL_FOLDER], onTrace, onProgress, patience = DEFAULT_PATIENCE_S }: RunOptions,
  follow: (dump: Dump, refused: readonly Hook[]) => Result,
): Promise<Result> {
  if (!hasIcarus()) throw missingIcarus();
  const files = designFiles(rtl);
  return withWorkspace(async (workspace) => {
    const [compiled, pipePath] = await Promise.all([
      compile(workspace, script.chip.design.name, files, hooks),
      makePipe(workspace),
    ]);
    const refused = hooks.filter((hook) => !compiled.hooks.includes(hook));
    let follower = undefined as Result | undefined;
    const reader = new VcdReader("Icarus's trace", (trace) => {
      follower = follow(new Dump(trace), refused);
    });
    const ending = await simulate(workspace, { image: compiled.image, pipePath }, script, patience, (chunk) => {
      onTrace?.(chunk);
      if (follower?.isSettled) return false;
      reader.write(chunk);
      onProgress?.(follower?.cycles ?? 0);
      return true;
    });
    try {
      reader.end();
    } catch (error) {
      // A simulation that was stopped leaves its trace cut off. What counts is how far the follower got.
      if (!(error instanceof InputError)) throw error;
    }
    if (follower?.hasResult) return follower;
    throw new InputError(explainEarlyEnd(ending, follower?.cycles ?? 0, script.end, files));
  });
}

function explainEarlyEnd({ hung, log }: Ending, cycles: number, end: number, files: readonly string[]): string {
  const where = `after ${cycles} of ${end} cycles`;
  if (hung) {
    const loop = findLoop(files);
    const cure = loop
      ? `break the combinational loop at ${loop.place}, where ${loop.cause}`
      : 'look for a combinational loop, or an always block with no delay';
    return `the simulation hangs ${where}; ${cure}`;
  }
  const said = log.split('\n').filter((line) => line.trim() !== '' && !/^VCD |^\s+(Time|From):/.test(line));
  const last = said.at(-1)?.trim().slice(0, LONGEST_LAST_WORDS);
  const saying = last ? `, saying "${printable(last)}"` : '';
  return `the simulation ended ${where}${saying}; look for a $finish, $stop, $fatal or $dumpoff in the Verilog`;
}
