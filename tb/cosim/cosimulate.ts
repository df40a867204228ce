// Co-simulation: Icarus runs a script on the Verilog, and its trace is compared with the model as it is written.

import { CHIP_NAMES, type Chip, getChip } from '../../model/board/chips.ts';
import { InputError, printable } from '../../model/errors.ts';
import type { Script } from '../../model/formats/script.ts';
import { VcdReader } from '../../model/formats/vcd/reader.ts';
import { OUTPUT_PINS, registerColumns, type TracedColumn } from './compare/columns.ts';
import type { Comparator } from './compare/comparator.ts';
import type { Mismatch } from './compare/mismatch.ts';
import type { Verdict } from './compare/verdict.ts';
import { compile } from './icarus/compile.ts';
import { hasIcarus, missingIcarus } from './icarus/install.ts';
import { type Ending, simulate } from './icarus/simulate.ts';
import { RTL_FOLDER, verilogFiles } from './icarus/sources.ts';
import { DUMP_ALL_HOOK, dumpHook, type Hook, POWER_HOOKS, parameterHooks } from './icarus/testbench.ts';
import { withWorkspace } from './icarus/workspace.ts';
import { Lockstep } from './lockstep.ts';

export { RTL_FOLDER, verilogFiles };

export interface CosimOptions {
  /** Verilog files or folders, in place of the package's. */
  readonly rtl?: readonly string[];
  /** Judge by the output pins alone. Otherwise the Verilog must have every register of the model, and agree in it. */
  readonly atPins?: boolean;
  /** Is given Icarus's VCD, which then holds every wire too. */
  readonly onTrace?: (chunk: Uint8Array) => void;
  readonly onProgress?: (cycles: number) => void;
  /** How many seconds simulated time may stand still before that counts as a hang. */
  readonly patience?: number;
}

export interface CosimVerdict extends Verdict {
  /** With `atPins`, where the registers first differ, if the Verilog has the model's names for them. */
  readonly inside: Mismatch | undefined;
}

const DEFAULT_PATIENCE_S = 10;

/** The comparisons of one run. */
interface Judges {
  readonly lockstep: Lockstep;
  readonly compared: readonly TracedColumn[];
  readonly main: Comparator;
  readonly inside?: Comparator;
  readonly others: readonly { chip: Chip; comparator: Comparator }[];
}

/** It throws an `InputError` if the Verilog does not compile, lacks a signal, hangs or ends early. */
export async function cosimulate(script: Script, options: CosimOptions = {}): Promise<CosimVerdict> {
  const { chip, end } = script;
  const { rtl = [RTL_FOLDER], atPins = false, onTrace, onProgress, patience = DEFAULT_PATIENCE_S } = options;
  if (!hasIcarus()) throw missingIcarus();
  if (end === 0) throw new InputError('a run of no cycles compares nothing; give it a later end');
  const files = verilogFiles(rtl);
  const hooks = [...hooksFor(chip), ...(atPins ? POWER_HOOKS : []), ...(onTrace ? [DUMP_ALL_HOOK] : [])];

  return withWorkspace(async (workspace) => {
    const { image, hooks: taken } = await compile(workspace, chip.design.name, files, hooks);
    const refused = parameterHooks(chip).filter(({ line }) => !taken.some((hook) => hook.line === line));
    if (!atPins && refused.length > 0) {
      throw new InputError(`${chip.design.name} has no parameter ${refused[0].name}; add it, as the model has`);
    }
    let judges: Judges | undefined;
    const reader = new VcdReader("Icarus's trace", (trace) => {
      judges = (atPins ? judgePins : judgeRegisters)(new Lockstep(trace, script), chip);
    });
    const ending = await simulate(workspace, image, script, patience, (chunk) => {
      onTrace?.(chunk);
      if (judges && isSettled(judges)) return false;
      reader.write(chunk);
      onProgress?.(judges?.lockstep.cycles ?? 0);
      return true;
    });
    try {
      reader.end();
    } catch (error) {
      // A simulation that was stopped leaves its trace cut off. What counts is how far the comparison got.
      if (!(error instanceof InputError)) throw error;
    }
    if (!judges || (judges.main.agrees && judges.main.cycles < end)) {
      throw new InputError(explainEarlyEnd(ending, judges?.main.cycles, end));
    }
    return verdictOf(judges, script);
  });
}

/** What the testbench sets and dumps in order to compare every register. */
export function hooksFor(chip: Chip): Hook[] {
  return [...parameterHooks(chip), ...chip.design.registers.map(({ path }) => dumpHook(path))];
}

function judgeRegisters(lockstep: Lockstep, { design }: Chip): Judges {
  const registers = registerColumns(design);
  const found = lockstep.findInside(registers);
  const missing = registers.find(({ path }, n) => found[n]?.path !== path);
  if (missing) {
    throw new InputError(
      `the Verilog has no ${missing.width}-bit register ${missing.path}, or never uses it; give both sides the same registers`,
    );
  }
  const compared = [...found, ...lockstep.findPins(OUTPUT_PINS)];
  return { lockstep, compared, main: lockstep.compare(design, compared), others: [] };
}

function judgePins(lockstep: Lockstep, { name, design }: Chip): Judges {
  const compared = lockstep.findPins(OUTPUT_PINS);
  const found = lockstep.findInside(registerColumns(design));
  // In another design, a name that happens to be one of ours need not mean the same.
  const isOurDesign = found.length > design.registers.length / 2;
  const others = CHIP_NAMES.filter((other) => other !== name)
    .map((other) => getChip(other))
    .filter((other) => other.design.name === design.name);
  return {
    lockstep,
    compared,
    main: lockstep.compare(design, compared),
    inside: isOurDesign ? lockstep.compare(design, found, { anyPowerUp: true }) : undefined,
    others: others.map((chip) => ({ chip, comparator: lockstep.compare(chip.design, compared) })),
  };
}

function isSettled({ main, others }: Judges): boolean {
  return main.isDone && !others.some(({ comparator }) => comparator.agrees);
}

function verdictOf({ compared, main, inside, others }: Judges, { chip, end }: Script): CosimVerdict {
  const mismatch = main.mismatch();
  const match = others.find(({ comparator }) => comparator.agrees && comparator.cycles === end);
  return {
    chip,
    cycles: main.cycles,
    compared: compared.map(({ name }) => name),
    mismatch,
    otherChip: mismatch && match?.chip.name,
    inside: inside && inside.firstDifference <= main.firstDifference ? inside.mismatch() : undefined,
  };
}

function explainEarlyEnd({ hung, log }: Ending, cycles: number | undefined, end: number): string {
  const where = cycles === undefined ? 'before its first cycle' : `after ${cycles} of ${end} cycles`;
  if (hung) return `the simulation hangs ${where}; look for a combinational loop, or an always block with no delay`;
  if (cycles === undefined && /dumpfile (?!\/dev\/fd)/.test(log)) {
    return "the Verilog's own $dumpfile displaces the testbench's; take it out";
  }
  const said = log.split('\n').filter((line) => line.trim() !== '' && !/^VCD |^\s+(Time|From):/.test(line));
  const last = said.length > 0 ? `, saying ${printable(said[said.length - 1].trim().slice(0, 200))}` : '';
  return `the simulation ended ${where}${last}; look for a $finish, $stop or $fatal in the Verilog`;
}
