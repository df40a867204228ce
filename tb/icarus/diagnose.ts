// Looks for the cause of a mismatch. Icarus runs again as far as the edge at which the two sides part, and there
// every wire is compared. Wires are left out of the first run, as dumping them would slow every pass.

import { CYCLE_NS } from '../../model/board/clock.ts';
import { inputLevels } from '../../model/board/inputs.ts';
import { GameBoard } from '../../model/game/game-board.ts';
import { readsOf } from '../../model/kit/reads.ts';
import { Register, Signal, Wire } from '../../model/kit/signal.ts';
import { Operation, type Value } from '../../model/kit/value.ts';
import type { Script } from '../../model/script.ts';
import type { Diagnosis } from '../../model/verify/diagnosis.ts';
import { columnsOf, Samples, UNKNOWN } from '../../model/verify/lockstep/columns.ts';
import type { Mismatch } from '../../model/verify/lockstep/mismatch.ts';
import { type RunOptions, runIcarus } from './run.ts';
import { findRaces } from './slips.ts';
import { dumpHooks, FIRST_EDGE_NS } from './testbench.ts';

export async function diagnose(script: Script, mismatch: Mismatch, options: RunOptions): Promise<Diagnosis> {
  const { cycle, differences } = mismatch;
  const { chip } = script;
  const signals = chip.design.signals.filter((signal) => signal instanceof Wire || hasReset(signal));
  const {
    follower: { samples, dump },
  } = await runIcarus({ ...script, end: cycle + 1 }, dumpHooks(signals), options, (dump) => {
    const samples = new Samples(dump.trace, dump.findInside(columnsOf(signals)));
    const follower = { samples, dump, cycles: 0, isSettled: false, hasResult: false };
    dump.trace.onStep((time) => {
      follower.cycles = Math.max(0, Math.floor((time - FIRST_EDGE_NS) / CYCLE_NS));
      if (time < FIRST_EDGE_NS + cycle * CYCLE_NS) samples.latch();
      // The clock has fallen, and nothing more happens before the edge.
      follower.hasResult = time >= FIRST_EDGE_NS + (cycle - 0.5) * CYCLE_NS;
    });
    return follower;
  });

  const peek = modelBeforeEdge(script, cycle);
  const wrong = new Map<Signal, number>();
  for (const [n, { path }] of samples.columns.entries()) {
    const [signal, value] = [chip.design.signal(path), samples.values[n]];
    const mayBeUnknown = [...readsOf([signal])].some((read) => read instanceof Register && !hasReset(read));
    // A register of the wrong width is still right before the edge that overflows it.
    const overflows = dump.widthOf(path) !== signal.width && differences.some(({ name }) => name === path);
    if (overflows || (value !== peek(signal) && !(value === UNKNOWN && mayBeUnknown))) wrong.set(signal, value);
  }
  const readsWrong = (signal: Signal): boolean =>
    operandsOf(signal).some((read) => wrong.has(read) || readsWrong(read));
  const culprits = [...wrong]
    .filter(([signal]) => !readsWrong(signal))
    .map(([signal, actual]) => ({
      signal,
      value: peek(signal),
      actual,
      actualWidth: dump.widthOf(signal.path) as number,
      operands: operandsOf(signal).map((read) => ({ signal: read, value: peek(read) })),
    }));
  return {
    culprits,
    races: findRaces(options.project, chip.design),
    unseen: signals.filter((signal) => signal instanceof Register && dump.widthOf(signal.path) === undefined),
  };
}

function hasReset(signal: Signal): boolean {
  return signal instanceof Register && signal.reset !== undefined;
}

function modelBeforeEdge({ chip, events }: Script, cycle: number): (signal: Signal) => number {
  const board = new GameBoard({ chip });
  board.schedule(events);
  board.run(cycle);
  for (const levels of inputLevels(events)) {
    if (levels.cycle !== cycle) continue;
    board.poke('ui_in', levels.ui_in);
    if (levels.rst_n === 1) continue;
    for (const register of chip.design.registers)
      if (register.reset !== undefined) board.poke(register, register.reset);
  }
  return (signal) => board.peek(signal);
}

/** The named signals in a wire's expression. */
function operandsOf(signal: Signal): Signal[] {
  const namedIn = (value?: Value): Signal[] =>
    value instanceof Operation ? value.operands.flatMap(namedIn) : value instanceof Signal ? [value] : [];
  return signal instanceof Wire ? [...new Set(namedIn(signal.driver))] : [];
}
