// The loop that runs cycles. It is a function from the most cycles to run to the number that it ran, which is fewer
// if a log has filled up.

import type { Variable } from './layout.ts';
import { stepsIn, termsOf } from './lower/step.ts';
import { variablesIn } from './lower/term.ts';
import type { Program } from './program.ts';
import { FALL_BIT, SETTLE_BIT, WATCH_BIT } from './schedule.ts';
import type { Sleep } from './sleep.ts';
import type { Hooks } from './wasm/blocks.ts';
import { type Code, doWhile, i32, ifThen, op, type Place, setBits, word } from './wasm/code.ts';
import { Locals } from './wasm/module.ts';
import { compileBlock, compileParts, compileValues, type Piece, type Target } from './wasm/parts.ts';

const END_OF_CYCLE = WATCH_BIT | SETTLE_BIT | FALL_BIT;
/** Clocks that are still making each other's edges after so many rounds are taken to oscillate. */
const MOST_ROUNDS = 100_000;
/** One test passes over this many sleepers, or groups of them. */
const SLEEPERS_IN_GROUP = 4;

export interface LoopContext {
  readonly locals: Locals;
  /** The function's parameter, which counts the cycles down. */
  readonly left: Place;
  readonly sleep: Sleep;
  readonly hooks: Hooks;
  readonly inLocals: ReadonlyMap<Variable, Place>;
  /** Whether registers make clocks or resets. If not, only a change of the inputs calls for settling. */
  readonly settlesEachCycle: boolean;
}

export function cycleLoop(program: Program, context: LoopContext): Code {
  const { plan, writer, logs, wakeSlot, loggedSlot } = program;
  const { locals, left, sleep, hooks, inLocals, settlesEachCycle } = context;
  const inline: Target = { module: writer, locals };
  const target: Target = plan.schedule.isLarge ? { module: writer, locals: undefined } : inline;
  const [total, awake] = [writer.addWord(), locals.add()];
  const wake = sleep.wake.place;
  const waiting = [...sleep.strobes.values()].map(({ place }) => place);

  const beginCycle = [
    awake.set(wake.get),
    wake.set([wake.get, i32(END_OF_CYCLE), op.and, i32(sleep.alwaysAwake), op.or]),
    // Whoever runs says again what it waits for.
    waiting.map((place) => place.set([place.get, awake.get, i32(-1), op.xor, op.and])),
  ];
  const sleepers = compileSleepers(target, context, awake);
  const fireStrobes = [...sleep.strobes].map(([strobe, { place }]) => {
    const { code, places } = compileValues(inline, [strobe], hooks);
    return [code, setBits(wake, [i32(0), places[0].get, op.sub, place.get, op.and])];
  });
  const endRise = [
    compileBlock(target, plan.schedule.freeRunning, hooks),
    fireStrobes,
    left.set([left.get, i32(1), op.sub]),
  ];
  // The end of the rise is repeated by itself for as long as every sleeper sleeps, if that can be.
  const quietCycles = sleep.alwaysAwake ? endRise : doWhile(endRise, [wake.get, op.eqz], left.get);

  const settle = compileSettle(program, context);
  const settleAgain = settlesEachCycle ? whenDue(wake, SETTLE_BIT, settle) : [];
  const clock = variablesIn(stepsIn(plan.settle).flatMap(termsOf)).includes(plan.clock)
    ? word(plan.clock.slot)
    : undefined;
  const endCycle = [
    clock?.set(i32(1)) ?? [],
    settleAgain,
    clock?.set(i32(0)) ?? [],
    plan.fall.length > 0 ? [whenDue(wake, FALL_BIT, compileBlock(target, plan.fall, hooks)), settleAgain] : [],
    // Those two may have added to who waits.
    settlesEachCycle || plan.fall.length > 0 ? fireStrobes : [],
    whenDue(
      wake,
      WATCH_BIT,
      logs.map((log) => log.compile(target, hooks, locals, { left, total })),
    ),
  ];

  const hot = [...inLocals];
  return [
    total.set(left.get),
    wake.set([word(wakeSlot).get, i32(plan.fall.length > 0 ? -1 : ~FALL_BIT), op.and]),
    waiting.map((place) => place.set(i32(0))),
    whenDue(wake, SETTLE_BIT, settle),
    hot.map(([variable, place]) => place.set(word(variable.slot).get)),
    doWhile([beginCycle, sleepers, quietCycles, endCycle], left.get),
    hot.map(([variable, place]) => word(variable.slot).set(place.get)),
    // The next call has no memory of who was waiting, so it wakes them.
    word(wakeSlot).set([wake.get, waiting.map((place) => [place.get, op.or])]),
    word(loggedSlot).set([i32(0), logs.map(({ usedBytesSlot }) => [word(usedBytesSlot).get, op.or])]),
    total.get,
  ];
}

function whenDue(wake: Place, bit: number, code: Code): Code {
  return ifThen([wake.get, i32(bit), op.and], [wake.set([wake.get, i32(~bit), op.and]), code]);
}

function compileSleepers(target: Target, { sleep, hooks }: LoopContext, awake: Place): Code {
  const guard = ({ bits, code }: Piece): Code =>
    bits & sleep.alwaysAwake ? code : ifThen([awake.get, i32(bits), op.and], code);
  const join = (pieces: readonly Piece[]): Piece =>
    pieces.length === 1
      ? pieces[0]
      : { bits: pieces.reduce((all, { bits }) => all | bits, 0), code: pieces.map(guard) };
  const nest = (pieces: readonly Piece[]): Piece[] => {
    const size = Math.ceil(pieces.length / SLEEPERS_IN_GROUP);
    if (size <= 1) return pieces.length > 0 ? [join(pieces)] : [];
    return [
      join(Array.from({ length: SLEEPERS_IN_GROUP }, (_, n) => nest(pieces.slice(n * size, (n + 1) * size))).flat()),
    ];
  };
  // The largest sleeper is a state machine, and likely to be awake while its neighbours sleep.
  const { shared, bodies } = compileParts(target, sleep.sleepers, hooks);
  const largest = sleep.sleepers.reduce((most, { size }, n, all) => (size > all[most].size ? n : most), 0);
  const isBusy = ({ bits }: Piece): boolean => (bits & bodies[largest].bits) !== 0;
  const groups = [
    ...nest(shared.filter(isBusy)),
    ...nest([...shared.filter((piece) => !isBusy(piece)), ...bodies.slice(0, largest)]),
    ...bodies.slice(largest, largest + 1),
    ...nest(bodies.slice(largest + 1)),
  ];
  return groups.map(guard);
}

function compileSettle({ plan, writer }: Program, { sleep, hooks, settlesEachCycle }: LoopContext): Code {
  if (plan.settle.length === 0) return [];
  const locals = new Locals(writer);
  const target = { module: writer, locals };
  if (!settlesEachCycle) {
    // It runs only after an input has changed, when all are awake anyway.
    const plain: Hooks = { placeOf: ({ slot }) => word(slot), flagsOf: () => [] };
    return writer.addFunction(locals, compileBlock(target, plan.settle, plain));
  }
  const [rounds, wake] = [locals.add(), sleep.wake.place];
  const round = [
    wake.set([wake.get, i32(~SETTLE_BIT), op.and]),
    compileBlock(target, plan.settle, hooks),
    rounds.set([rounds.get, i32(1), op.add]),
    ifThen([rounds.get, i32(MOST_ROUNDS), op.eq], op.trap),
  ];
  return writer.addFunction(locals, doWhile(round, [wake.get, i32(SETTLE_BIT), op.and]));
}
