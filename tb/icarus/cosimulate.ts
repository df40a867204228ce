// Co-simulation: Icarus runs a script on the Verilog, and its trace is compared with the model as it is written.

import { InputError } from '../../model/errors.ts';
import { CHIP_NAMES, type Chip, getChip } from '../../model/game/chips.ts';
import type { Script } from '../../model/script.ts';
import { columnsOf, OUTPUT_PINS, type TracedColumn } from '../../model/verify/lockstep/columns.ts';
import { type Comparator, prepareComparator } from '../../model/verify/lockstep/comparator.ts';
import { Lockstep } from '../../model/verify/lockstep/lockstep.ts';
import type { Mismatch, Verdict } from '../../model/verify/lockstep/mismatch.ts';
import type { Dump } from './dump.ts';
import { type Follower, type RunOptions, runIcarus } from './run.ts';
import { DUMP_ALL_HOOK, dumpHooks, type Hook, POWER_HOOKS, parameterHooks } from './testbench.ts';

export { RTL_FOLDER, verilogFiles } from './sources.ts';

/** With `onTrace`, the VCD holds every wire as well as what is compared. */
interface CosimOptions extends RunOptions {
  /** Judge by the output pins alone. Otherwise the Verilog must have every register of the model, and agree in it. */
  readonly atPins?: boolean;
}

export interface CosimVerdict extends Verdict {
  /** The first difference in registers or pins, if the Verilog has the model's names for them. */
  readonly inside: Mismatch | undefined;
}

/** It throws an `InputError` if the Verilog does not compile, lacks a signal, hangs or ends early. */
export async function cosimulate(script: Script, options: CosimOptions = {}): Promise<CosimVerdict> {
  const { chip, end } = script;
  const { atPins = false, onTrace } = options;
  if (end === 0) throw new InputError('a run of no cycles compares nothing; give it a later end');
  const hooks = [...hooksFor(chip), ...(atPins ? POWER_HOOKS : []), ...(onTrace ? [DUMP_ALL_HOOK] : [])];
  const running = runIcarus(script, hooks, options, (dump, refused) => {
    if (!atPins) checkNothingIsMissing(chip, dump, refused);
    return new Judge(dump, script, atPins);
  });
  // Icarus is compiling now. Later, it would stand waiting on its pipe while the model compiled.
  prepareComparator(chip.design, [...(atPins ? [] : columnsOf(chip.design.registers)), ...OUTPUT_PINS]);
  return (await running).verdict();
}

/** What the testbench sets and dumps in order to compare every register. */
export function hooksFor(chip: Chip): Hook[] {
  return [...parameterHooks(chip), ...dumpHooks(chip.design.registers)];
}

function checkNothingIsMissing({ design, parameters }: Chip, dump: Dump, refused: readonly Hook[]): void {
  const parameter = refused.find(({ name }) => name in parameters);
  if (parameter) throw new InputError(`${design.name} has no parameter ${parameter.name}; add it, as the model has`);
  const register = design.registers.find(({ path, width }) => dump.widthOf(path) !== width);
  if (register) {
    const cause = `the Verilog has no ${register.width}-bit register ${register.path}, or never uses it`;
    throw new InputError(`${cause}; give both sides the same registers`);
  }
}

class Judge implements Follower {
  private readonly script: Script;
  private readonly lockstep: Lockstep;
  private readonly compared: readonly TracedColumn[];
  private readonly main: Comparator;
  private readonly inside: Comparator | undefined;
  private readonly others: { chip: Chip; comparator: Comparator }[] = [];

  constructor(dump: Dump, script: Script, atPins: boolean) {
    const { name, design } = script.chip;
    const lockstep = new Lockstep(dump, script);
    const pins = dump.findPins(OUTPUT_PINS);
    const registers = dump.findInside(columnsOf(design.registers));
    this.script = script;
    this.lockstep = lockstep;
    this.compared = atPins ? pins : [...registers, ...pins];
    this.main = lockstep.compare(design, this.compared);
    if (!atPins) {
      this.inside = this.main;
      return;
    }
    // In another design, a name that happens to be one of ours need not mean the same.
    const isOurDesign = registers.length > design.registers.length / 2;
    this.inside = isOurDesign ? lockstep.compare(design, [...registers, ...pins], { anyPowerUp: true }) : undefined;
    for (const chip of CHIP_NAMES.filter((other) => other !== name).map((other) => getChip(other))) {
      if (chip.design.name === design.name) this.others.push({ chip, comparator: lockstep.compare(chip.design, pins) });
    }
  }

  get cycles(): number {
    return this.lockstep.cycles;
  }

  get isSettled(): boolean {
    return this.main.isDone && !this.others.some(({ comparator }) => comparator.agrees);
  }

  get hasResult(): boolean {
    return !this.main.agrees || this.main.cycles === this.script.end;
  }

  verdict(): CosimVerdict {
    const { main, inside, script } = this;
    const mismatch = main.mismatch();
    const match = this.others.find(({ comparator }) => comparator.agrees && comparator.cycles === script.end);
    return {
      chip: script.chip,
      cycles: main.cycles,
      compared: this.compared.map(({ name }) => name),
      mismatch,
      otherChip: mismatch && match?.chip.name,
      inside: inside === main ? mismatch : inside?.mismatch(),
    };
  }
}
