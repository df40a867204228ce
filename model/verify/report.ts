// What `cosim` and `check` tell the user.

import { formatTime } from '../board/time.ts';
import { counted } from '../counted.ts';
import { addTo } from '../grouped.ts';
import { drawStory, type Story, titleOf } from './difference/story.ts';
import { isPin, OUTPUT_PINS, UNKNOWN } from './lockstep/columns.ts';
import type { Mismatch, Verdict, Wave } from './lockstep/mismatch.ts';
import { drawWaveform, type Format, formatValue, shortName } from './lockstep/waveform.ts';
import type { Unexercised } from './unexercised.ts';

/** What the model is compared with. */
export type Side = 'Verilog' | 'trace';

export const MOST_LISTED = 8;
const WIDEST_LINE = 110;

/** `conditions` are lines that say how the comparison was made. With `inside`, it tells of the registers too. */
export function formatVerdict(
  verdict: Verdict & { inside?: Mismatch },
  side: Side,
  conditions: readonly string[] = [],
): string {
  const { chip, cycles, compared, ignored, unjudged, mismatch, story, inside, otherChip } = verdict;
  const { TIMER_SHIFT, FC16 } = chip.parameters;
  const terms = [
    ...(ignored.length > 0 ? [`Ignored: ${ignored.join(', ')}`] : []),
    ...conditions,
    ...(TIMER_SHIFT > 0 ? [`Timer: TIMER_SHIFT is ${TIMER_SHIFT}, where the real chip has 0`] : []),
    ...(FC16 ? ['Panel: FC16 is 1, so the model draws for FC-16 modules'] : []),
  ];
  const lines = mismatch
    ? describeMismatch(`MISMATCH with the ${chip.name} chip`, mismatch, side, story)
    : [
        `PASS: the ${side} agrees with the ${chip.name} chip on all ${counted(cycles, 'cycle')} (${formatTime(cycles)})`,
        `Compared: ${listCompared(compared)}`,
        ...(unjudged > 0 ? [`Not judged: ${counted(unjudged, 'cycle')} cut short before the outputs had settled`] : []),
      ];
  lines.push(...(mismatch && terms.length > 0 ? ['', ...terms] : terms));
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

/** What follows every pass. `more` has the command's own items, by title. */
export function formatUnexercised(
  { buttons, events, states }: Unexercised,
  more: Readonly<Record<string, readonly string[]>> = {},
): string {
  const byMachine = new Map<string, string[]>();
  for (const [path, state] of states.map((item) => item.split(' '))) addTo(byMachine, path, state);
  const lines = [
    ...listed('buttons', buttons),
    ...listed('game', events),
    ...[...byMachine].flatMap(([path, names]) => listed(shortName(path), names)),
    ...Object.entries(more).flatMap(([title, items]) => listed(title, items)),
  ];
  if (lines.length === 0) return 'Exercised: every button, every state, timed moves, eating, crashes and a carry\n';
  return toText(['Not exercised, so this run says nothing of them:', ...lines]);
}

export function abridged(names: readonly string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).join(', ') + more;
}

function listed(title: string, items: readonly string[]): string[] {
  const lines: string[] = [];
  for (const [n, item] of items.entries()) {
    const word = n < items.length - 1 ? `${item},` : item;
    if (n === 0) lines.push(`  ${title}: ${word}`);
    else if (lines[lines.length - 1].length + word.length < WIDEST_LINE) lines[lines.length - 1] += ` ${word}`;
    else lines.push(`    ${word}`);
  }
  return lines;
}

function describeMismatch(lead: string, mismatch: Mismatch, side: Side, story?: Story): string[] {
  const { cycle, from, differences, states } = mismatch;
  const heading = `${lead} at cycle ${cycle} (${formatTime(cycle)})`;
  const [first] = differences;
  if (mismatch.isPulse) {
    return [
      heading,
      `  ${first.name} pulses to ${formatValue(first, first.trace[0])} and back within this cycle in the ${side}`,
      "  the chip's pins come straight from registers: look for an output that is computed from the clock",
    ];
  }
  if (mismatch.isInReset) {
    return [
      `${lead} in the reset before cycle 0`,
      `  ${first.name} is ${bothValues(first, first.trace[0], first.model[0], side)}`,
      '  look at its reset value, and for an output that is computed from rst_n',
    ];
  }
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
  if (story) lines.unshift(titleOf(story), ...drawStory(story), '');
  return [heading, ...[...lines, '', ...drawWaveform(mismatch, side)].map((line) => (line ? `  ${line}` : ''))];
}

/** Before cycle 0 a state machine is in reset, and so in its first state. */
export function stateBefore({ cycle, from }: Mismatch, machine: Wave): string {
  return formatValue(machine, machine.model[cycle - from - 1] ?? 0);
}

export function bothValues(format: Format, actual: number, expected: number, side: Side): string {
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

export function toText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
