// Finds where a block reads the value that a variable had before the block ran. A simulator gives that value, but Yosys
// takes it for the new one in a combinational block, and for x in a function.

import { cached } from '../../cached.ts';
import { postOrder } from '../../graph.ts';
import { addTo } from '../../grouped.ts';
import { reachableCases } from './switches.ts';
import {
  type Case,
  type Module,
  type Process,
  piecesOf,
  placed,
  type Run,
  runsOf,
  type Switch,
  widthOfChunk,
} from './syntax.ts';
import { isFinalValueOf, passesOn, variableOf } from './temporaries.ts';

export interface OldRead {
  /** The variable's name. */
  readonly name: string;
  /** The bits that are read: of the variable itself, or of a temporary that may still hold its old value. */
  readonly run: Run;
  /** Whether the block can go on to set the variable. */
  readonly isSetLater: boolean;
}

/** A place in a process: the arm that is taken of each `if` or `case` around it. */
interface Place {
  readonly arm: Case;
  readonly choice?: Switch;
  readonly outer?: Place;
}

/** An assignment to a temporary. It passes on the same variable's bits from `passed`, or else gives a new value. */
interface Write {
  readonly target: Run;
  readonly passed: Run | undefined;
  readonly place: Place;
}

/** For each wire that an operator drives, what the operator reads. */
const operandsIn = cached(({ cells }: Module) => {
  const operands = new Map<number, Run[]>();
  for (const { type, ports } of cells) {
    const { Y, DATA, ...inputs } = ports;
    const [output] = type.startsWith('$') && !type.startsWith('$paramod') ? runsOf(Y ?? DATA ?? []) : [];
    if (output) operands.set(output[0], Object.values(inputs).flatMap(runsOf));
  }
  return operands;
});

/** `variables` are the numbers of the wires to look at, which the process sets. */
export function oldReadsIn(module: Module, process: Process, variables: ReadonlySet<number>): OldRead[] {
  const { wires } = module;
  const { writes, reads } = accessesIn(module, process);
  const operands = operandsIn(module);
  const names = new Set([...variables].map((wire) => wires[wire].name));

  /** The wires that may hold an old value. Most blocks read none of them, and are done with quickly. */
  const users = new Map<number, number[]>();
  for (const { target, passed } of [...writes.values()].flat()) if (passed) addTo(users, passed[0], target[0]);
  const suspects = new Set(postOrder(variables, (wire) => users.get(wire) ?? []));
  const suspectsIn = new Map<number, Run[]>();
  const through = (run: Run): Run[] => suspectsIn.get(run[0]) ?? (suspects.has(run[0]) ? [run] : []);
  const read = reads.map(({ run }) => run[0]);
  for (const wire of postOrder(read, (wire) => operands.get(wire)?.map(([operand]) => operand) ?? [])) {
    const inputs = operands.get(wire);
    if (inputs) suspectsIn.set(wire, [...new Set(inputs.flatMap(through))]);
  }

  /** The writes from which one bit of a variable may have come, by the time that it is in `wire`. */
  const historyOf = (wire: number, bit: number): Write[] => {
    const writesTo = (wire: number): Write[] => {
      const place = bit - variableOf(wires[wire]).low;
      return writes.get(wire)?.filter(({ target: [, low, width] }) => place >= low && place < low + width) ?? [];
    };
    return postOrder(writesTo(wire), ({ passed }) => (passed ? writesTo(passed[0]) : []));
  };

  return reads.flatMap(({ run: whole, place }) =>
    through(whole).flatMap((run) => {
      const { name, low } = variableOf(wires[run[0]]);
      if (!names.has(name)) return [];
      const ends = [...writes.keys()].filter((wire) => isFinalValueOf(name, wires[wire]));
      let [isOld, isSetLater] = [false, false];
      for (let bit = low + run[1]; bit < low + run[1] + run[2] && !isSetLater; bit++) {
        const before = new Set(historyOf(run[0], bit));
        const holds = [...before].filter(({ passed }) => passed && variables.has(passed[0]));
        const places = variables.has(run[0]) ? [place] : holds.map((hold) => hold.place);
        const later = ends.flatMap((end) => historyOf(end, bit)).filter((write) => !write.passed && !before.has(write));
        isOld ||= places.length > 0;
        isSetLater = later.some(
          (write) => canBothRun(write.place, place) && places.some((held) => canBothRun(write.place, held)),
        );
      }
      return isOld ? { name, run, isSetLater } : [];
    }),
  );
}

function accessesIn({ wires }: Module, { body }: Process) {
  const writes = new Map<number, Write[]>();
  const reads: { run: Run; place: Place }[] = [];
  for (const places: Place[] = [{ arm: body }]; places.length > 0; ) {
    const place = places.pop() as Place;
    for (const [[wire, start], value] of place.arm.assignments.flatMap(piecesOf)) {
      for (const [chunk, offset] of placed(value)) {
        const passed = passesOn(wires, wire, start + offset, chunk) ? (chunk as Run) : undefined;
        addTo(writes, wire, { target: [wire, start + offset, widthOfChunk(chunk)], passed, place });
        if (!passed && typeof chunk !== 'string') reads.push({ run: chunk, place });
      }
    }
    for (const choice of place.arm.switches) {
      const tested = [choice.subject, ...choice.cases.flatMap(({ patterns }) => patterns)];
      for (const run of tested.flatMap(runsOf)) reads.push({ run, place });
      for (const arm of reachableCases(choice).cases) if (arm) places.push({ arm, choice, outer: place });
    }
  }
  return { writes, reads };
}

function canBothRun(one: Place, other: Place): boolean {
  const taken = new Map<Switch | undefined, Case>();
  for (let place: Place | undefined = one; place; place = place.outer) taken.set(place.choice, place.arm);
  for (let place: Place | undefined = other; place; place = place.outer)
    if ((taken.get(place.choice) ?? place.arm) !== place.arm) return false;
  return true;
}
