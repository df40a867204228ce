// State-machine coverage. What could be reached is read from a design's description, and what was, from the model.

import { Board } from '../board/board.ts';
import type { Chip } from '../game/chips.ts';
import type { Design } from '../kit/design.ts';
import { StateMachine, source } from '../kit/signal.ts';
import { blocksOf, type Statement } from '../kit/statement.ts';
import { allOnes, Constant, Operation, type Value } from '../kit/value.ts';
import type { Script } from '../script.ts';
import type { Changes } from '../sim/watch.ts';

/** States are written `path STATE`, and transitions `path FROM → TO`. Staying put and being reset are neither. */
interface Coverage {
  readonly states: ReadonlySet<string>;
  readonly transitions: ReadonlySet<string>;
}

class Tally implements Coverage {
  readonly states = new Set<string>();
  readonly transitions = new Set<string>();

  add({ path, states }: StateMachine, from: number, to: number): void {
    this.states.add(`${path} ${states[to]}`);
    if (from !== to) this.transitions.add(`${path} ${states[from]} → ${states[to]}`);
  }
}

function machinesOf({ registers }: Design): StateMachine[] {
  return registers.filter((register) => register instanceof StateMachine);
}

/** All that the description leads to from reset, supposing that any condition but the state's own can go either way. */
export function reachable(design: Design): Coverage {
  const tally = new Tally();
  for (const machine of machinesOf(design)) {
    const reached = new Set([0]);
    for (const from of reached) {
      for (const to of nextStates(design.blocks.flat(), machine, from, [from])) {
        tally.add(machine, from, to);
        reached.add(to);
      }
      tally.add(machine, from, from);
    }
  }
  return tally;
}

/** Notes the states and transitions that a board's machines pass through. */
export class StateFollower {
  /** How many different states and transitions it has seen. */
  count = 0;
  private readonly board: Board;
  private readonly tally: Tally;
  private readonly machines: readonly StateMachine[];
  /** For each machine, a flag for each pair of states. Most steps are not new, and this tells so quickly. */
  private readonly seen: readonly Uint8Array[];
  private last: number[] = [];

  constructor(board: Board, tally = new Tally()) {
    const { design } = board.chip;
    this.board = board;
    this.tally = tally;
    this.machines = machinesOf(design);
    this.seen = this.machines.map(({ width }) => new Uint8Array(4 ** width));
    board.watch([...this.machines, design.resetPin], (changes) => this.follow(changes));
    this.resume();
  }

  /** To be called after the board is restored, so that the jump does not count as a transition. */
  resume(): void {
    this.last = this.machines.map((machine) => this.board.peek(machine));
  }

  /** The reachable states and transitions that it has not seen. */
  missed(): string[] {
    return missedBy(this.tally, this.board.chip.design);
  }

  private follow(changes: Changes): void {
    const { machines, seen, last } = this;
    for (let record = 0; record < changes.length; record++) {
      const isInReset = changes.value(record, machines.length) === 0;
      for (let n = 0; n < machines.length; n++) {
        const to = changes.value(record, n);
        const from = isInReset ? to : last[n];
        last[n] = to;
        const step = (from << machines[n].width) | to;
        if (seen[n][step]) continue;
        seen[n][step] = 1;
        this.count++;
        this.tally.add(machines[n], from, to);
      }
    }
  }
}

/** What the model passes through under `scripts`. */
export function reached(scripts: readonly Script[]): Coverage {
  const tally = new Tally();
  for (const { chip, events, end } of scripts) {
    const board = new Board(chip);
    new StateFollower(board, tally);
    board.schedule(events);
    board.run(end);
  }
  return tally;
}

/** The reachable states and transitions of `chip` that `scripts` miss. */
export function uncovered(chip: Chip, scripts: readonly Script[]): string[] {
  return missedBy(reached(scripts), chip.design);
}

function missedBy(seen: Coverage, design: Design): string[] {
  const all = reachable(design);
  return [...all.states, ...all.transitions].filter((item) => !seen.states.has(item) && !seen.transitions.has(item));
}

/** The states that `block` may leave `machine` going to, when it is in `state` and was going to one of `before`. */
function nextStates(block: readonly Statement[], machine: StateMachine, state: number, before: number[]): number[] {
  const known = (value: Value): number | undefined => knownValue(value, machine, state);
  const choicesOf = (value: Value): number[] => {
    const [origin, only] = [source(value), known(value)];
    if (only !== undefined) return [only];
    const isSelect = origin instanceof Operation && origin.operator === 'select';
    return isSelect ? origin.operands.slice(1).flatMap(choicesOf) : [...machine.states.keys()];
  };
  return block.reduce((pending, statement) => {
    if (statement.kind === 'assignment') return statement.targets[0] === machine ? choicesOf(statement.value) : pending;
    const subject = known(statement.subject);
    const taken = subject === undefined ? blocksOf(statement) : [statement.arms.get(subject) ?? statement.otherwise];
    return [...new Set(taken.flatMap((inner) => nextStates(inner, machine, state, pending)))];
  }, before);
}

/** What `value` must be while `machine` is in `state`, if that alone decides it. */
function knownValue(value: Value, machine: StateMachine, state: number): number | undefined {
  const origin = source(value);
  if (origin === machine) return state;
  if (origin instanceof Constant) return origin.value;
  if (!(origin instanceof Operation)) return undefined;
  const operand = (n: number): number | undefined => knownValue(origin.operands[n], machine, state);
  const [first, ones] = [operand(0), allOnes(origin.width)];
  switch (origin.operator) {
    case 'select':
      return first === undefined ? undefined : operand(1 + first);
    case 'not':
      return first === undefined ? undefined : ones - first;
    case 'eq':
    case 'ne': {
      const second = operand(1);
      if (first === undefined || second === undefined) return undefined;
      return Number((first === second) === (origin.operator === 'eq'));
    }
    case 'and':
    case 'or': {
      const [second, deciding] = [operand(1), origin.operator === 'and' ? 0 : ones];
      if (first === deciding || second === deciding) return deciding;
      return first === second ? first : undefined;
    }
    default:
      return undefined;
  }
}
