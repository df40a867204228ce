// A circuit as plain data. In that form it can be sent to another thread or kept in a cache, and making a
// `Design` of it again takes a small part of the time that reading the Verilog took.

import { postOrder } from '../graph.ts';
import { addTo } from '../grouped.ts';
import type { Circuit } from '../kit/circuit.ts';
import { isWord, type Memory, MemoryRead, operandsOf, Register, type Signal, source, Wire } from '../kit/signal.ts';
import { type Edge, expressionsIn, type Statement } from '../kit/statement.ts';
import { Case, Constant, Operation, type Operator, type Value } from '../kit/value.ts';
import type { Diagnostic } from './diagnostic.ts';

/** A number is the place of a value: the clock, the inputs and registers, the memories' words, and then the rest. */
type PlainValue = [
  kind: Operator | 'constant' | 'read',
  width: number,
  operands: number[],
  detail?: number | readonly number[],
];
export type PlainStatement =
  | { target: number; address?: number; value: number; mask?: number }
  | { subject: number; arms: [keys: number[], body: PlainStatement[]][]; otherwise: PlainStatement[] };

export interface PlainSignal {
  readonly path: string;
  readonly width: number;
  readonly kind: 'input' | 'register' | 'wire';
  readonly driver?: number;
  /** In decimal. */
  readonly initial?: string;
  readonly labels?: Readonly<Record<number, string>>;
}

interface PlainMemory {
  readonly path: string;
  readonly width: number;
  /** The address of its first word. */
  readonly offset: number;
  /** The initial value of each word in hex, with nothing for 0, and with commas between. */
  readonly contents: string;
  readonly isAddressed: boolean;
}

/** What Yosys and the reader made of a project. */
export interface Reading {
  readonly top: string;
  readonly warnings: readonly Diagnostic[];
  readonly signals: readonly PlainSignal[];
  readonly values: readonly PlainValue[];
  /** Places among the signals. */
  readonly outputs: readonly number[];
  readonly memories: readonly PlainMemory[];
  readonly triggered: readonly {
    edges: readonly [signal: number, kind: Edge['kind']][];
    body: readonly PlainStatement[];
  }[];
}

export function readingOf(top: string, circuit: Circuit, warnings: readonly Diagnostic[]): Reading {
  const { clock, outputs, memories, triggered } = circuit;
  const signals = circuit.signals.filter((signal) => !isWord(signal));
  const stored = [clock, ...signals.filter((signal) => !(signal instanceof Wire))];
  const places = new Map<Value | Memory, number>(stored.map((signal, place) => [signal, place]));
  let first = stored.length;
  for (const memory of memories) {
    places.set(memory, first);
    first += memory.words.length;
  }
  const placeOf = (value: Value): number => {
    const origin = source(value);
    return isWord(origin) ? (places.get(origin.memory) as number) + origin.index : (places.get(origin) as number);
  };
  const roots = triggered.flatMap(expressionsIn);

  // Equal values are kept once.
  const values: PlainValue[] = [];
  const known = new Map<string, number>();
  for (const value of postOrder<Value>([...signals, ...roots], operandsOf)) {
    if (!(value instanceof Constant || value instanceof Operation)) continue;
    const operands = operandsOf(value).map(placeOf);
    const plain: PlainValue =
      value instanceof Constant
        ? ['constant', value.width, operands, value.value]
        : value instanceof MemoryRead
          ? ['read', value.width, operands, memories.indexOf(value.memory)]
          : value instanceof Case
            ? ['case', value.width, operands, value.keys]
            : [value.operator, value.width, operands];
    const key = plain.join(' ');
    if (!known.has(key)) known.set(key, first + values.push(plain) - 1);
    places.set(value, known.get(key) as number);
  }

  const plainBlock = (block: readonly Statement[]): PlainStatement[] =>
    block.map((statement) => {
      if (statement.kind === 'assignment') {
        const { targets, address, value, mask } = statement;
        return {
          target: placeOf(targets[0]),
          address: address && placeOf(address),
          value: placeOf(value),
          mask: mask && placeOf(mask),
        };
      }
      const keys = new Map<readonly Statement[], number[]>();
      for (const [key, arm] of statement.arms) addTo(keys, arm, key);
      keys.delete(statement.otherwise);
      const arms = [...keys].map(([arm, values]): [number[], PlainStatement[]] => [values, plainBlock(arm)]);
      return { subject: placeOf(statement.subject), arms, otherwise: plainBlock(statement.otherwise) };
    });
  const plainSignal = (signal: Signal): PlainSignal => {
    const { path, width } = signal;
    if (signal instanceof Wire) return { path, width, kind: 'wire', driver: placeOf(signal) };
    if (!(signal instanceof Register)) return { path, width, kind: 'input' };
    return {
      path,
      width,
      kind: 'register',
      initial: signal.initial ? `${signal.initial}` : undefined,
      labels: signal.labels && { ...signal.labels },
    };
  };
  return {
    top,
    warnings,
    signals: signals.map(plainSignal),
    values,
    outputs: outputs.map((output) => signals.indexOf(output)),
    memories: memories.map(({ path, width, offset, words, isAddressed }) => ({
      path,
      width,
      offset,
      contents: words.map(({ initial }) => (initial ? initial.toString(16) : '')).join(),
      isAddressed,
    })),
    triggered: triggered.map(({ edges, body }) => ({
      edges: edges.map(({ signal, kind }) => [placeOf(signal), kind]),
      body: plainBlock(body),
    })),
  };
}
