// Where a state machine can go from each state, as read from a design's description. Any condition that the state does
// not decide is supposed to go either way. States are given by their codes.

import { cached } from '../cached.ts';
import type { Design } from '../kit/design.ts';
import { evaluator } from '../kit/evaluate.ts';
import { type Signal, source } from '../kit/signal.ts';
import { blocksOf, type Statement } from '../kit/statement.ts';
import { allOnes, Constant, Operation, type Value } from '../kit/value.ts';

/** It stands among the next states for one that is computed, and so could be any. */
const COMPUTED = -1;
/** Logic deeper than this is taken as unknown, which keeps a user's long chain of gates off the stack. */
const DEEPEST_LOGIC = 200;

/** Staying put and being reset are left out. There are none if some next state is computed. */
export function transitionsOf(design: Design, machine: Signal, codes: readonly number[]): [from: number, to: number][] {
  const next = codes.map((code) => nextStates(design, machine, code));
  if (next.includes(undefined)) return [];
  return codes.flatMap((from, n) =>
    (next[n] ?? []).flatMap((to): [number, number][] => (to === from ? [] : [[from, to]])),
  );
}

/** It is undefined if the next state is computed. */
export function nextStates(design: Design, machine: Signal, state: number): number[] | undefined {
  const register = source(machine);
  const known = knownValues(
    new Map([
      [register, state],
      [design.resetPin, 1],
    ]),
  );
  const choicesOf = cached((value: Value): number[] => {
    const [origin, only] = [source(value), known(value)];
    if (only !== undefined) return [only];
    if (!(origin instanceof Operation && origin.operator === 'select')) return [COMPUTED];
    const [selector, ...options] = origin.operands;
    const chosen = known(selector);
    return [...new Set((chosen === undefined ? options : options.slice(chosen, chosen + 1)).flatMap(choicesOf))];
  });
  /** The states that `block` may leave the machine going to, when it was going to one of `before`. */
  const after = (block: readonly Statement[], before: number[]): number[] =>
    block.reduce((pending, statement) => {
      if (statement.kind === 'assignment')
        return statement.targets[0] === register ? choicesOf(statement.value) : pending;
      const subject = known(statement.subject);
      const taken = subject === undefined ? blocksOf(statement) : [statement.arms.get(subject) ?? statement.otherwise];
      return [...new Set(taken.flatMap((inner) => after(inner, pending)))];
    }, before);
  const next = after([...design.blocks.flat(), ...design.triggered.flatMap(({ body }) => body)], [state]);
  return next.includes(COMPUTED) ? undefined : next;
}

/** Makes a function that gives what a value must be, if `given` alone decides it. Wires are shared, so it remembers. */
function knownValues(given: ReadonlyMap<Value, number>): (value: Value) => number | undefined {
  const memory = new Map<Value, number | undefined>(given);
  const known = (value: Value, depth = 0): number | undefined => {
    const origin = source(value);
    const deeper = (operand: Value): number | undefined => known(operand, depth + 1);
    const isTooLarge = origin.width > 32 || depth > DEEPEST_LOGIC;
    if (!memory.has(origin)) memory.set(origin, isTooLarge ? undefined : evaluate(origin, deeper));
    return memory.get(origin);
  };
  return known;
}

function evaluate(value: Value, known: (operand: Value) => number | undefined): number | undefined {
  if (value instanceof Constant) return value.value;
  if (!(value instanceof Operation)) return undefined;
  const operand = (n: number): number | undefined => value.operands[n] && known(value.operands[n]);
  const first = operand(0);
  const { operator, operands, width } = value;
  if (operator === 'select') return first === undefined ? undefined : operand(1 + first);
  const deciding = operator === 'and' ? 0 : operator === 'or' ? allOnes(width) : undefined;
  if (deciding !== undefined && (first === deciding || operand(1) === deciding)) return deciding;
  if (operands.some((each) => known(each) === undefined)) return undefined;
  return Number(evaluator((each) => (each === value ? undefined : BigInt(known(each) as number)))(value));
}
