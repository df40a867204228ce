// Where to look for the cause of a mismatch in Verilog that has the model's names.

import { labelsOf } from '../kit/labels.ts';
import { scopeOf } from '../kit/paths.ts';
import { Register, type Signal } from '../kit/signal.ts';
import { isPin } from './lockstep/columns.ts';
import type { Mismatch } from './lockstep/mismatch.ts';
import { type Format, formatValue, shortName } from './lockstep/waveform.ts';
import { bothValues, MOST_LISTED, stateBefore, toText } from './report.ts';

/** A likely mistake that was found in the Verilog's text. */
export interface Slip {
  /** `file:line` */
  readonly place: string;
  readonly cause: string;
}

interface SignalValue {
  readonly signal: Signal;
  /** The model's. */
  readonly value: number;
}

/** A signal that is wrong at the edge, although all that the model computes it from is right. */
interface Culprit extends SignalValue {
  readonly actual: number;
  readonly actualWidth: number;
  /** What a wire is computed from. */
  readonly operands: readonly SignalValue[];
}

export interface Diagnosis {
  /** With none, the fault is in what that edge does or, if only pins differ, on the way to them. */
  readonly culprits: readonly Culprit[];
  readonly races: readonly Slip[];
  /** The model's registers that the Verilog does not have by name. The fault may have come through one of them. */
  readonly unseen: readonly Signal[];
}

/** Where to look for the cause of `mismatch`. */
export function formatDiagnosis(mismatch: Mismatch, { culprits, races, unseen }: Diagnosis): string {
  const isInside = !isPin(mismatch.differences[0].name);
  return toText([
    ...races.slice(0, MOST_LISTED).flatMap(({ place, cause }) => [`Look first at ${place}:`, `  ${cause}`]),
    ...(isInside && culprits.length > 0
      ? culprits.slice(0, MOST_LISTED).flatMap(describeCulprit)
      : describeEdge(mismatch, unseen)),
  ]);
}

/** All that could be compared is right before the edge. */
function describeEdge(mismatch: Mismatch, unseen: readonly Signal[]): string[] {
  const [{ name }] = mismatch.differences;
  const machine = mismatch.states.find((state) => scopeOf({ path: state.name }) === scopeOf({ path: name }));
  const when = machine ? ` in state ${stateBefore(mismatch, machine)}` : '';
  const [place, reason] = isPin(name)
    ? [`the wires that lead to the pin ${name}`, 'register is right']
    : [`what its always block does to ${shortName(name)}${when}`, 'wire and register is right before this edge'];
  if (unseen.length === 0) return [`Look at ${place}:`, `  every ${reason}`];
  const names = unseen.slice(0, MOST_LISTED).map(({ path }) => shortName(path));
  return [
    `Look at ${place}, and at what stands for ${names.join(', ')}${unseen.length > MOST_LISTED ? ' and others' : ''}:`,
    `  a register is compared only under the model's name, and every other ${reason}`,
  ];
}

function describeCulprit({ signal, value, actual, actualWidth, operands }: Culprit): string[] {
  const formatOf = (of: Signal): Format => ({ width: of.width, labels: labelsOf(of) });
  const name = shortName(signal.path);
  if (actualWidth !== signal.width) {
    return [
      `Look at the width of ${name}:`,
      `  it has ${actualWidth} bits in the Verilog, ${signal.width} in the model`,
    ];
  }
  const values = `  before this edge it is ${bothValues(formatOf(signal), actual, value, 'Verilog')}`;
  if (signal instanceof Register) return [`Look at how ${name} is reset:`, values];
  if (operands.length === 1 && scopeOf(operands[0].signal) !== scopeOf(signal)) {
    return [
      `Look at what is connected to the port ${name}:`,
      values,
      `  the model connects ${shortName(operands[0].signal.path)}`,
    ];
  }
  const given = operands
    .slice(0, MOST_LISTED)
    .map(
      (operand) => `${operand.signal.path.split('.').at(-1)} ${formatValue(formatOf(operand.signal), operand.value)}`,
    );
  const source = given.length > 0 ? [`  the model computes it from ${given.join(', ')}`] : [];
  return [`Look at what drives the wire ${name}:`, values, ...source];
}
