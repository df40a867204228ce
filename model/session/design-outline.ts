// What the inspector shows of a design, worked out once: its state machines, its registers by module, and its memories.

import { cached } from '../cached.ts';
import type { Chip } from '../game/chips.ts';
import { labelsOf } from '../kit/labels.ts';
import { type Memory, Register, type Signal, StateMachine, source } from '../kit/signal.ts';
import { transitionsOf } from '../verify/transitions.ts';
import { bitsRead } from './bits-read.ts';

/** These limits keep a view small enough to send many times a second. The rest can still be read by name. */
const MOST_REGISTERS = 2048;
const MOST_MEMORIES = 32;
const MOST_MACHINES = 32;
const MOST_STATES_DRAWN = 32;
const MOST_POINTERS = 4;

interface Outline {
  /** The main one is first. */
  readonly machines: readonly {
    signal: Signal;
    path: string;
    states: string[];
    codes: number[];
    transitions: [number, number][];
  }[];
  readonly modules: readonly { name: string; registers: { name: string; signal: Signal }[] }[];
  readonly memories: readonly { memory: Memory; path: string; pointers: { name: string; signal: Signal }[] }[];
  readonly omitted: number;
  /** Every signal but the words of memories. */
  readonly signals: readonly Signal[];
  /** The bits of `ui_in` that the design uses, as a mask. */
  readonly inputsRead: number;
}

export const outlineOf = cached(({ design, insides }: Chip): Outline => {
  const signals = design.signals.filter((signal) => !(signal instanceof Register && signal.memory));
  const allRegisters = signals.filter((signal) => signal instanceof Register);
  const registers = allRegisters.slice(0, MOST_REGISTERS);
  const memories = design.memories.slice(0, MOST_MEMORIES);
  const machines = machinesOf(allRegisters, insides && design.signal(insides.mainState));

  const scopes = [...new Set([...machines.slice(0, 1), ...registers].map((register) => split(register).scope))];
  const moduleName = moduleNamer([...scopes, ...[...machines, ...memories].map((named) => split(named).scope)]);
  const shortPath = (named: { path: string }): string =>
    [moduleName(split(named).scope), split(named).name].filter(Boolean).join('.');
  const withName = (signal: Signal) => ({ name: split(signal).name, signal });
  const byScope = new Map(scopes.map((scope) => [scope, [] as Signal[]]));
  for (const register of registers) byScope.get(split(register).scope)?.push(register);

  return {
    machines: machines.map((signal) => {
      const labels = Object.entries(labelsOf(signal) ?? []).filter(([, label]) => label);
      const [codes, states] = [labels.map(([code]) => Number(code)), labels.map(([, label]) => label)];
      const transitions = codes.length <= MOST_STATES_DRAWN ? transitionsOf(design, signal, codes) : [];
      return { signal, path: shortPath(signal), states, codes, transitions };
    }),
    modules: [...byScope].map(([scope, own]) => ({ name: moduleName(scope) || 'top', registers: own.map(withName) })),
    memories: memories.map((memory) => ({
      memory,
      path: shortPath(memory),
      pointers: pointersOf(memory, signals).map(withName),
    })),
    omitted: allRegisters.length - registers.length + design.memories.length - memories.length,
    signals,
    inputsRead: bitsRead(design, design.signal('ui_in')),
  };
});

/** Where we do not know the main one, it is a machine called `state` before any other, then the one nearest the top. */
function machinesOf(registers: readonly Register[], main: Signal | undefined): Signal[] {
  const rank = ({ path }: Signal): number => path.split('.').length + (/state[^.]*$/i.test(path) ? 0 : 1000);
  const machines = registers.filter((register) => register instanceof StateMachine && register.width <= 32);
  const first = main ?? machines.toSorted((one, other) => rank(one) - rank(other))[0];
  return first ? [first, ...machines.filter((machine) => machine !== source(first))].slice(0, MOST_MACHINES) : [];
}

/** The registers that a memory's module can see and that are as wide as its address. */
function pointersOf(memory: Memory, signals: readonly Signal[]): Signal[] {
  const { scope } = split(memory);
  const addressWidth = Math.ceil(Math.log2(memory.words.length));
  const isPointer = (signal: Signal): boolean =>
    signal.width === addressWidth && split(signal).scope === scope && source(signal) instanceof Register;
  return signals.filter((signal) => isPointer(signal) && !labelsOf(signal)).slice(0, MOST_POINTERS);
}

/** A module goes by its instance's name, or by its whole path where two instances share a name. */
function moduleNamer(scopes: readonly string[]): (scope: string) => string {
  const instanceOf = (scope: string): string => scope.slice(scope.lastIndexOf('.') + 1);
  const counts = new Map<string, number>();
  for (const scope of new Set(scopes)) counts.set(instanceOf(scope), (counts.get(instanceOf(scope)) ?? 0) + 1);
  return (scope) => (counts.get(instanceOf(scope)) === 1 ? instanceOf(scope) : scope);
}

/** A generate block, such as `key[0]`, counts as part of the name. */
function split({ path }: { path: string }): { scope: string; name: string } {
  const parts = path.split('.');
  const depth = parts.slice(0, -1).findLastIndex((part) => !part.endsWith(']')) + 1;
  return { scope: parts.slice(0, depth).join('.'), name: parts.slice(depth).join('.') };
}
