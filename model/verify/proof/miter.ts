// The circuit that Yosys is asked about: one clock edge of the model and of the Verilog, side by side, from any
// inputs and any state that the two share.

import type { Design } from '../../kit/design.ts';
import { Register, type Signal } from '../../kit/signal.ts';
import { CLOCK } from './cut.ts';
import { computedOutputs, declaration, identifier, nextName } from './model-text.ts';

/** For each output, a mask of the bits that need not agree. */
export type IgnoredBits = Readonly<Record<string, number>>;

export type Side = 'model' | 'verilog';
const SIDES: readonly Side[] = ['model', 'verilog'];

/** The wire with one side's result: an output as it stands, or a register after the edge. */
export function resultName(signal: Signal, side: Side): string {
  return `${signal}$${side}`;
}

/** The wire that says whether the sides agree on a signal. */
export function verdictName(signal: Signal): string {
  return `${signal}$agrees`;
}

/** An X agrees with nothing, as the model has none. */
export function miterText(design: Design, ignored: IgnoredBits): string {
  const { inputs, registers } = design;
  const results = [...computedOutputs(design), ...registers];
  const ports = [
    `input ${CLOCK}`,
    ...inputs.map((input) => declaration('input', input, input)),
    ...registers.map((register) => declaration('input', register, `${register}$any`)),
  ];
  const instance = (side: Side): string => {
    const connections = [
      ...(side === 'verilog' ? [[CLOCK, CLOCK]] : []),
      ...[...inputs, ...registers].map(({ path }) => [path, path]),
      ...results.map((signal) => [
        signal instanceof Register ? nextName(signal) : signal.path,
        resultName(signal, side),
      ]),
    ];
    return `${side} ${side}$ (${connections.map(([port, wire]) => `.${identifier(port)}(${identifier(wire)})`).join(',\n')});`;
  };
  return [
    `module miter (${ports.join(',\n')});`,
    ...registers.map((register) => `${declaration('wire', register, register)} = ${stateText(register)};`),
    ...SIDES.flatMap((side) => results.map((signal) => `${declaration('wire', signal, resultName(signal, side))};`)),
    ...SIDES.map(instance),
    ...results.map(
      (signal) => `wire ${identifier(verdictName(signal))} = ${verdictText(signal, ignored[signal.path] ?? 0)};`,
    ),
    'endmodule',
    '',
  ].join('\n');
}

/** Any value at all, except that a low `rst_n` holds a register at its reset value. */
function stateText({ path, width, reset }: Register): string {
  const any = identifier(`${path}$any`);
  return reset === undefined ? any : `rst_n ? ${any} : ${width}'d${reset}`;
}

/** During reset only outputs and words without a reset are compared: the other flip-flops ignore their input. */
function verdictText(goal: Signal, ignored: number): string {
  // Later states depend on every bit of a register, even on one that is also an ignored output.
  const mask = ignored === 0 || goal instanceof Register ? '' : ` | ${goal.width}'d${ignored}`;
  const same = SIDES.map((side) => `(${identifier(resultName(goal, side))}${mask})`).join(' === ');
  return goal instanceof Register && goal.reset !== undefined ? `!rst_n || ${same}` : same;
}
