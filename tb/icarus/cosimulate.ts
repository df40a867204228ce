// Co-simulation: Icarus runs a script on the Verilog, and its trace is compared with the model as it is written.

import { InputError } from '../../model/errors.ts';
import { CHIP_NAMES, type Chip, getChip } from '../../model/game/chips.ts';
import type { Script } from '../../model/script.ts';
import { CYCLES_TO_TELL } from '../../model/verify/difference/tell.ts';
import { type Column, columnsOf, type TracedColumn } from '../../model/verify/lockstep/columns.ts';
import { type Comparator, prepareComparator } from '../../model/verify/lockstep/comparator.ts';
import { outputsWithout } from '../../model/verify/lockstep/ignored-pins.ts';
import type { Mismatch, Verdict } from '../../model/verify/lockstep/mismatch.ts';
import { storyOf } from '../../model/verify/lockstep/story-of.ts';
import type { Dump } from './dump.ts';
import { Lockstep } from './lockstep.ts';
import { type Follower, type RunOptions, runIcarus } from './run.ts';
import { DUMP_ALL_HOOK, dumpHooks } from './testbench.ts';

/** With `onTrace`, the VCD holds every wire as well as what is compared. */
interface CosimOptions extends RunOptions {
  /** Judge by the output pins alone. Otherwise the Verilog must have every register of the model, and agree in it. */
  readonly atPins?: boolean;
  readonly ignore?: readonly Column[];
}

export interface CosimVerdict extends Verdict {
  /** Whether anything that was compared ever changed. If not, a pass means nothing. */
  readonly hasChanged: boolean;
  /** The first difference in registers or pins, if the Verilog has the model's names for them. */
  readonly inside: Mismatch | undefined;
  /** What Icarus itself warned of. */
  readonly warnings: readonly string[];
  /** The top module's inputs that the testbench does not drive. */
  readonly floating: readonly string[];
}

/** It throws an `InputError` if the Verilog does not compile, lacks a signal, hangs or ends early. */
export async function cosimulate(script: Script, options: CosimOptions): Promise<CosimVerdict> {
  const { chip, end } = script;
  const { atPins = false, ignore = [], onTrace } = options;
  if (end === 0) throw new InputError('a run of no cycles compares nothing; give it a later end');
  const pins = outputsWithout(ignore);
  const hooks = [...dumpHooks(chip.design.registers), ...(onTrace ? [DUMP_ALL_HOOK] : [])];
  const running = runIcarus(script, hooks, options, (dump) => new Judge(dump, script, pins, options));
  // Icarus is compiling now. Later, it would stand waiting on its pipe while the model compiled.
  prepareComparator(chip.design, [...(atPins ? [] : columnsOf(chip.design.registers)), ...pins]);
  const { follower: judge, warnings, floating } = await running;

  const { main, inside } = judge;
  const mismatch = main.mismatch();
  const isTold = atPins && mismatch?.differences.every(({ trace }) => trace[mismatch.cycle - mismatch.from] >= 0);
  return {
    chip,
    cycles: main.cycles,
    compared: main.columns.map(({ name }) => name),
    ignored: ignore.map(({ name }) => name),
    unjudged: main.unjudged,
    hasChanged: main.agreedChanges > 0,
    mismatch: mismatch ?? judge.lockstep.mismatchBetweenCycles,
    story: isTold ? storyOf(script, await withAftermath(main, script, pins, options)) : undefined,
    otherChip: mismatch && judge.otherChip?.name,
    inside: inside === main ? mismatch : inside?.mismatch(),
    warnings,
    floating,
  };
}

/** What a difference does to the picture shows only when the refresh ends, which may be after the script does. */
async function withAftermath(
  comparator: Comparator,
  script: Script,
  pins: readonly Column[],
  options: CosimOptions,
): Promise<Comparator> {
  if (comparator.isDone || comparator.cycles < script.end) return comparator;
  const longer = { ...script, end: comparator.firstDifference + CYCLES_TO_TELL + 1 };
  const quiet = { ...options, onTrace: undefined, onProgress: undefined };
  const { follower } = await runIcarus(longer, [], quiet, (dump) => new Judge(dump, longer, pins, options));
  return follower.main.agrees ? comparator : follower.main;
}

class Judge implements Follower {
  /** It decides the verdict. */
  readonly main: Comparator;
  readonly inside: Comparator | undefined;
  private readonly end: number;
  readonly lockstep: Lockstep;
  private readonly others: { chip: Chip; comparator: Comparator }[] = [];

  constructor(dump: Dump, script: Script, outputs: readonly Column[], { atPins = false, project }: CosimOptions) {
    const { name, design, parameters } = script.chip;
    const pins = dump.findPins(outputs);
    const lockstep = new Lockstep(dump, script, atPins);
    const registers: TracedColumn[] = dump.findInside(columnsOf(design.registers));
    this.end = script.end;
    this.lockstep = lockstep;
    if (!atPins) {
      checkHasEveryRegister(script.chip, dump);
      this.main = lockstep.compare(design, [...registers, ...pins]);
      this.inside = this.main;
      return;
    }
    this.main = lockstep.compare(design, pins, { lookahead: CYCLES_TO_TELL });
    // In another design, a name that happens to be one of ours need not mean the same.
    const isOurDesign = registers.length > design.registers.length / 2;
    this.inside = isOurDesign ? lockstep.compare(design, [...registers, ...pins], { anyPowerUp: true }) : undefined;
    for (const other of CHIP_NAMES.filter((each) => each !== name)) {
      const chip = getChip(other, parameters.TIMER_SHIFT);
      // A top that is named after our chip is not taken for one with another name.
      if (project.top === design.name && chip.design.name !== design.name) continue;
      this.others.push({ chip, comparator: lockstep.compare(chip.design, pins) });
    }
  }

  get cycles(): number {
    return this.lockstep.cycles;
  }

  get isSettled(): boolean {
    return this.main.isDone && !this.others.some(({ comparator }) => comparator.agrees);
  }

  get hasResult(): boolean {
    return !this.main.agrees || this.main.cycles === this.end;
  }

  get otherChip(): Chip | undefined {
    return this.others.find(({ comparator }) => comparator.agrees && comparator.cycles === this.end)?.chip;
  }
}

function checkHasEveryRegister({ design }: Chip, dump: Dump): void {
  const register = design.registers.find(({ path, width }) => dump.widthOf(path) !== width);
  if (!register) return;
  const cause = `the Verilog has no ${register.width}-bit register ${register.path}, or never uses it`;
  throw new InputError(`${cause}; give both sides the same registers`);
}
