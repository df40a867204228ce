// What `cosim` and `check` tell the user.

import type { Culprit, Diagnosis } from '../../tb/icarus/diagnose.ts';
import { formatTime } from '../board/time.ts';
import { counted } from '../counted.ts';
import { labelsOf } from '../kit/labels.ts';
import { scopeOf } from '../kit/paths.ts';
import { Register, type Signal } from '../kit/signal.ts';
import { isPin, OUTPUT_PINS, UNKNOWN } from './lockstep/columns.ts';
import type { Mismatch, Verdict, Wave } from './lockstep/mismatch.ts';
import { drawWaveform, type Format, formatValue, shortName } from './lockstep/waveform.ts';

/** What the model is compared with. */
export type Side = 'Verilog' | 'trace';

const MOST_LISTED = 8;

/** With `inside`, it goes on to where the registers first differ. */
export function formatVerdict(verdict: Verdict & { inside?: Mismatch }, side: Side): string {
  const { chip, cycles, compared, mismatch, inside, otherChip } = verdict;
  const lines = mismatch
    ? describeMismatch(`MISMATCH with the ${chip.name} chip`, mismatch, side)
    : [
        `PASS: the ${side} agrees with the ${chip.name} chip on all ${counted(cycles, 'cycle')} (${formatTime(cycles)})`,
        `Compared: ${listCompared(compared)}`,
      ];
  if (otherChip) {
    lines.push(
      '',
      `The ${side} agrees with the ${otherChip} chip on every cycle; if that is meant, use --chip ${otherChip}`,
    );
  } else if (inside && inside !== mismatch && !isPin(inside.differences[0].name)) {
    const lead = mismatch ? 'The first register goes wrong' : 'No pin shows it in this run, but a register differs';
    lines.push('', ...describeMismatch(lead, inside, side));
  }
  return toText(lines);
}

function describeMismatch(lead: string, mismatch: Mismatch, side: Side): string[] {
  const { cycle, from, differences, states } = mismatch;
  const now = cycle - from;
  const lines = differences
    .slice(0, MOST_LISTED)
    .map((wave) => `${wave.name} is ${bothValues(wave, wave.trace[now], wave.model[now], side)}`);
  if (differences.length > MOST_LISTED) lines.push(`and ${differences.length - MOST_LISTED} more signals differ`);
  const stateNames = states.map((state) => `${shortName(state.name)} ${stateBefore(mismatch, state)}`);
  lines.push(`before this edge the model had ${stateNames.join(', ')}`);
  if (differences.some(({ trace }) => trace[now] === UNKNOWN)) {
    lines.push('x is an unknown or undriven bit: look for a register with no reset, or a wire with no driver or two');
  }
  return [
    `${lead} at cycle ${cycle} (${formatTime(cycle)})`,
    ...[...lines, '', ...drawWaveform(mismatch, side)].map((line) => (line ? `  ${line}` : '')),
  ];
}

/** Before cycle 0 a state machine is in reset, and so in its first state. */
function stateBefore({ cycle, from }: Mismatch, machine: Wave): string {
  return formatValue(machine, machine.model[cycle - from - 1] ?? 0);
}

function bothValues(format: Format, actual: number, expected: number, side: Side): string {
  const model = expected === UNKNOWN ? 'not yet written' : formatValue(format, expected);
  return `${formatValue(format, actual)} in the ${side}, ${model} in the model`;
}

function listCompared(names: readonly string[]): string {
  const pins = names.filter(isPin);
  const words = names.filter((name) => !pins.includes(name) && name.endsWith(']')).length;
  const registers = names.length - pins.length - words;
  const outputs = OUTPUT_PINS.every(({ name }) => pins.includes(name)) ? 'every output pin' : pins.join(', ');
  return registers > 0 ? `${registers} registers, ${words} memory words and ${outputs}` : outputs;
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

function toText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
