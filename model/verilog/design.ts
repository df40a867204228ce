// A circuit as plain data, and back. In that form it can be sent to another thread or kept in a cache, and making a
// `Design` of it again takes a small part of the time that reading the Verilog took.

import { postOrder } from '../graph.ts';
import { addTo } from '../grouped.ts';
import type { Circuit } from '../kit/circuit.ts';
import { Design } from '../kit/design.ts';
import {
  Input,
  Memory,
  MemoryRead,
  operandsOf,
  Register,
  type Signal,
  StateMachine,
  source,
  Wire,
} from '../kit/signal.ts';
import { type Edge, expressionsOf, flatten, type Statement } from '../kit/statement.ts';
import { Case, Constant, Operation, type Operator, type Value } from '../kit/value.ts';
import type { Diagnostic } from './diagnostic.ts';

/** A number is the place of a value: the clock, then the inputs and registers, then the rest. */
type PlainValue = [
  kind: Operator | 'constant' | 'read',
  width: number,
  operands: number[],
  detail?: number | readonly number[],
];
type PlainStatement =
  | { target: number; address?: number; value: number; mask?: number }
  | { subject: number; arms: [keys: number[], body: PlainStatement[]][]; otherwise: PlainStatement[] };

interface PlainSignal {
  readonly path: string;
  readonly width: number;
  readonly kind: 'input' | 'register' | 'wire';
  readonly driver?: number;
  /** In decimal. */
  readonly initial?: string;
  readonly labels?: Readonly<Record<number, string>>;
}

/** What Yosys and the reader made of a project. */
export interface Reading {
  readonly top: string;
  readonly warnings: readonly Diagnostic[];
  readonly signals: readonly PlainSignal[];
  readonly values: readonly PlainValue[];
  /** Places among the signals. */
  readonly outputs: readonly number[];
  readonly memories: readonly { path: string; words: readonly number[]; isAddressed: boolean }[];
  readonly triggered: readonly {
    edges: readonly [signal: number, kind: Edge['kind']][];
    body: readonly PlainStatement[];
  }[];
}

export function readingOf(top: string, circuit: Circuit, warnings: readonly Diagnostic[]): Reading {
  const { clock, signals, outputs, memories, triggered } = circuit;
  const places = new Map<Value, number>(
    [clock, ...signals.filter((signal) => !(signal instanceof Wire))].map((value, n) => [value, n]),
  );
  const placeOf = (value: Value): number => places.get(source(value)) as number;
  const roots = triggered.flatMap(({ edges, body }) => [
    ...edges.map(({ signal }) => signal),
    ...flatten(body).flatMap(expressionsOf),
  ]);

  // Equal values are kept once.
  const values: PlainValue[] = [];
  const known = new Map<string, number>();
  const first = places.size;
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
    memories: memories.map(({ path, words, isAddressed }) => ({ path, words: words.map(placeOf), isAddressed })),
    triggered: triggered.map(({ edges, body }) => ({
      edges: edges.map(({ signal, kind }) => [placeOf(signal), kind]),
      body: plainBlock(body),
    })),
  };
}

export function designOf(reading: Reading): Design {
  const clock = new Input('clk', 1);
  const signals = reading.signals.map(signalOf);
  const values: Value[] = [clock, ...signals.filter((signal) => !(signal instanceof Wire))];
  const memories = reading.memories.map(({ path, words, isAddressed }) =>
    Object.assign(
      new Memory(
        path,
        words.map((word) => values[word] as Register),
      ),
      { isAddressed },
    ),
  );
  for (const [kind, width, places, detail] of reading.values) {
    const operands = places.map((place) => values[place]);
    if (kind === 'constant') values.push(new Constant(width, detail as number));
    else if (kind === 'read') values.push(new MemoryRead(memories[detail as number], operands[0]));
    else if (kind === 'case')
      values.push(
        new Case(operands[0], new Map((detail as number[]).map((key, n) => [key, operands[n + 2]])), operands[1]),
      );
    else values.push(new Operation(kind, operands, width));
  }
  for (const [n, { driver }] of reading.signals.entries())
    if (driver !== undefined) (signals[n] as Wire).assign(values[driver]);

  const blockOf = (block: readonly PlainStatement[]): Statement[] =>
    block.map((plain) => {
      if ('subject' in plain) {
        const arms = plain.arms.flatMap(([keys, body]) => {
          const arm = blockOf(body);
          return keys.map((key) => [key, arm] as const);
        });
        return {
          kind: 'branch',
          subject: values[plain.subject],
          arms: new Map(arms),
          otherwise: blockOf(plain.otherwise),
        };
      }
      const [target, address, value, mask] = [plain.target, plain.address, plain.value, plain.mask].map(
        (place) => values[place ?? -1],
      );
      return {
        kind: 'assignment',
        targets: address ? ((target as Register).memory as Memory).words : [target as Register],
        address,
        value,
        mask,
      };
    });
  const triggered = reading.triggered.map(({ edges, body }) => ({
    edges: edges.map(([signal, kind]) => ({ signal: values[signal], kind })),
    body: blockOf(body),
  }));
  const outputs = reading.outputs.map((place) => signals[place]);
  return new Design(reading.top, { clock, signals, outputs, memories, blocks: [], triggered });
}

function signalOf({ path, width, kind, initial = '0', labels }: PlainSignal): Signal {
  if (kind !== 'register') return kind === 'wire' ? new Wire(path, width) : new Input(path, width);
  const register = labels
    ? new StateMachine(path, Object.assign([], labels), { width, hasReset: false })
    : new Register(path, width, undefined);
  register.initial = BigInt(initial);
  return register;
}
