// The `Design` that a reading stands for.

import { Design } from '../kit/design.ts';
import { Input, Memory, MemoryRead, Register, type Signal, StateMachine, Wire } from '../kit/signal.ts';
import type { Statement } from '../kit/statement.ts';
import { Case, Constant, Operation, type Value } from '../kit/value.ts';
import type { PlainSignal, PlainStatement, Reading } from './reading.ts';

export function designOf(reading: Reading): Design {
  const clock = new Input('clk', 1);
  const signals = reading.signals.map(signalOf);
  const memories = reading.memories.map(({ path, width, offset, contents, isAddressed }) => {
    const initials = contents.split(',');
    const memory = Memory.ofSize(path, width, initials.length, offset);
    for (const word of memory.words) if (initials[word.index]) word.initial = BigInt(`0x${initials[word.index]}`);
    return Object.assign(memory, { isAddressed });
  });
  const words = ([] as Signal[]).concat(...memories.map(({ words }) => words));
  const values: Value[] = [clock, ...signals.filter((signal) => !(signal instanceof Wire))].concat(words);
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
  return new Design(reading.top, {
    clock,
    signals: signals.concat(words),
    outputs,
    memories,
    blocks: [],
    triggered,
  });
}

function signalOf({ path, width, kind, initial = '0', labels }: PlainSignal): Signal {
  if (kind !== 'register') return kind === 'wire' ? new Wire(path, width) : new Input(path, width);
  const register = labels
    ? new StateMachine(path, Object.assign([], labels), { width, hasReset: false })
    : new Register(path, width);
  register.initial = BigInt(initial);
  return register;
}
