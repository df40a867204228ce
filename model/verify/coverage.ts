// State-machine coverage. What could be reached is read from a design's description, and what was, from the model.

import type { Board } from '../board/board.ts';
import type { Design } from '../kit/design.ts';
import { StateMachine } from '../kit/signal.ts';
import type { Changes } from '../sim/watch.ts';
import { nextStates } from './transitions.ts';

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
      for (const to of nextStates(design, machine, from) ?? machine.states.keys()) {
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
  readonly tally = new Tally();
  private readonly board: Board;
  private readonly machines: readonly StateMachine[];
  /** For each machine, a flag for each pair of states. Most steps are not new, and this tells so quickly. */
  private readonly seen: readonly Uint8Array[];
  private last: number[] = [];

  constructor(board: Board) {
    const { design } = board.chip;
    this.board = board;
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
    const [all, { states, transitions }] = [reachable(this.board.chip.design), this.tally];
    return [...all.states, ...all.transitions].filter((item) => !states.has(item) && !transitions.has(item));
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
