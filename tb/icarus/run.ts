// One run of a script on Icarus, from a project to a trace being read.

import { InputError } from '../../model/errors.ts';
import { VcdReader } from '../../model/formats/vcd/reader.ts';
import type { Script } from '../../model/script.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';
import { compile } from './compile.ts';
import { Dump } from './dump.ts';
import { hasIcarus, missingIcarus } from './install.ts';
import { messagesIn, warningsIn } from './messages.ts';
import { makePipe, simulate } from './simulate.ts';
import { findLoop } from './slips.ts';
import { stage } from './staging.ts';
import type { Hook } from './testbench.ts';
import { type OnInterrupt, withWorkspace } from './workspace.ts';

export interface RunOptions {
  readonly project: VerilogProject;
  /** Is given Icarus's VCD as it comes. */
  readonly onTrace?: (chunk: Uint8Array) => Promise<void>;
  readonly onProgress?: (cycles: number) => void;
  readonly onInterrupt?: OnInterrupt;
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

/** It is an error if the run ends before there is a result. `warnings` are Icarus's own. */
export async function runIcarus<Result extends Follower>(
  script: Script,
  hooks: readonly Hook[],
  { project, onTrace, onProgress, onInterrupt, patience = DEFAULT_PATIENCE_S }: RunOptions,
  follow: (dump: Dump) => Result,
): Promise<{ follower: Result; warnings: string[]; floating: readonly string[] }> {
  if (!hasIcarus()) throw missingIcarus();
  const staged = stage(project);
  return withWorkspace(onInterrupt, async (workspace) => {
    const [compiled, pipePath] = await Promise.all([compile(workspace, staged, hooks), makePipe(workspace)]);
    let follower = undefined as Result | undefined;
    const reader = new VcdReader("Icarus's trace", (trace) => {
      follower = follow(new Dump(trace));
    });
    const { hung, log } = await simulate(workspace, { ...compiled, pipePath }, script, patience, async (chunk) => {
      await onTrace?.(chunk);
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
    const messages = messagesIn(staged.withRealNames(log));
    const warnings = warningsIn([...compiled.messages, ...messages]);
    checkDataWasRead(warnings);
    if (follower?.hasResult) return { follower, warnings, floating: compiled.floating };
    if (!follower && !hung) workspace.checkHasRoom();
    const where = `after ${follower?.cycles ?? 0} of ${script.end} cycles`;
    throw new InputError(hung ? explainHang(where, project) : explainEarlyEnd(where, messages));
  });
}

/** Icarus carries on with a memory full of x, and that is not the design that the user wrote. */
function checkDataWasRead(warnings: readonly string[]): void {
  for (const warning of warnings) {
    const [, place, task, name] = /^ERROR: (.*): (\$readmem[hb]): Unable to open (.*) for reading/.exec(warning) ?? [];
    if (place) throw new InputError(`${place}: ${task} cannot open ${name}; put it beside that source`);
  }
}

function explainHang(where: string, project: VerilogProject): string {
  const loop = findLoop(project);
  const cure = loop
    ? `break the combinational loop at ${loop.place}, where ${loop.cause}`
    : 'look for a combinational loop, or an always block with no delay';
  return `the simulation hangs ${where}; ${cure}`;
}

function explainEarlyEnd(where: string, messages: readonly string[]): string {
  const said = messages.filter((line) => !/^VCD |^(Time|From):/.test(line));
  // When vvp refuses to start, its reason and its summary come on different streams, and so in either order.
  const reasons = said.filter((line) => !line.includes('not runnable'));
  if (reasons.length < said.length) return `Icarus cannot run the Verilog: ${reasons[0]}; correct that and run again`;
  const last = said.at(-1);
  const saying = last ? `, saying "${last}"` : '';
  return `the simulation ended ${where}${saying}; look for a $finish, $stop or $fatal in the Verilog`;
}
