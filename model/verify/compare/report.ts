// A comparison as text for the terminal.

import { formatTime } from '../../board/time.ts';
import { counted, listOf } from '../../counted.ts';
import { drawStory } from '../difference/story.ts';
import type { Comparison, Difference, ScenarioResult } from './comparison.ts';
import { roughly } from './verdict.ts';

const MOST_LISTED = 6;
const WIDTH = 100;

/** `commands` has, for each difference, the command that shows it in the viewer. */
export function formatComparison(comparison: Comparison, commands: readonly string[] = []): string {
  const { verdict, summary, differences } = comparison;
  const sections = [
    table(comparison),
    ...differences.map((difference, n) => describe(difference, n + 1)),
    [...wrap(`${verdict}: ${summary}`), ...limits(comparison)],
    differences.length > 1
      ? differences.map(({ title, erratum }, n) => `  ${n + 1}. ${erratum?.summary ?? title}`)
      : [],
    commands.length > 0
      ? [`To watch ${commands.length > 1 ? 'each' : 'it'}, stopped just before the difference:`, ...indent(commands)]
      : [],
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

function table({ scenarios, randomGames, differences, proof, setAside }: Comparison): string[] {
  const byChance = differences.flatMap(({ foundBy }, n) =>
    scenarios.some(({ name }) => name === foundBy) ? [] : n + 1,
  );
  const random: ScenarioResult = {
    name: counted(randomGames.games, 'random game'),
    outcome: byChance.length > 0 ? 'differs' : 'same',
    differences: byChance,
    cycles: randomGames.cycles,
  };
  const rows = [
    ['Scenario', 'Cycles', 'Result'],
    ...[...scenarios, ...(random.cycles > 0 ? [random] : [])].map((row) => [
      row.name,
      row.cycles.toLocaleString('en'),
      resultOf(row),
    ]),
    ...(differences.length === 0 ? [['the proof', '', proof.outcome]] : []),
  ];
  const [names, counts] = [0, 1].map((column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = rows.map(([name, cycles, result]) => `${name.padEnd(names)}  ${cycles.padStart(counts)}  ${result}`);
  const note = `Set aside once found, so that other differences could show: ${listOf(setAside)}. "same" means in all else.`;
  return setAside.length > 0 ? [...lines, ...wrap(note)] : lines;
}

function resultOf({ outcome, differences }: ScenarioResult): string {
  if (outcome === 'differs') return `differs (${differences.join(', ')})`;
  return { same: 'same', unfinished: 'not finished', skipped: 'skipped, as it needs exact timing' }[outcome];
}

function describe({ title, story, erratum, cause, waveform }: Difference, number: number): string[] {
  const pins = `${listOf(story.pins)} first ${story.pins.length > 1 ? 'differ' : 'differs'}`;
  const told = drawStory(story);
  return [
    ...wrap(`Difference ${number}, ${title}`),
    ...indent([
      ...(erratum ? wrap(erratum.summary) : []),
      ...(told.length > 0 ? told : ['']),
      ...(cause ? [cause] : []),
      `${pins} on cycle ${story.cycle} (${formatTime(story.cycle)}):`,
      '',
      ...waveform,
    ]),
  ];
}

/** What the verdict does and does not cover. */
function limits({ verdict, proof, notReached, cycles }: Comparison): string[] {
  if (verdict === 'DIFFERS') return [];
  if (verdict === 'PROVED') return indent([...proof.remarks, `Games agreed too, on ${roughly(cycles)} cycles.`]);
  const list = (items: readonly string[]): string[] =>
    indent([
      ...items.slice(0, MOST_LISTED),
      ...(items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : []),
    ]);
  const failure =
    'The proof did not go through. That shows no difference, as it also tries states that no game reaches:';
  return indent([
    ...(notReached.length > 0
      ? ['Not reached (--time gives it longer):', ...list(notReached)]
      : ["The games reached every state and transition of the chip's state machines."]),
    'Not tried: uio_in and ena, which the board holds at 0 and 1.',
    ...(proof.outcome === 'not tried'
      ? wrap(`The proof was not tried: ${proof.remarks[0]}.`)
      : [...wrap(failure), ...list(proof.remarks)]),
  ]);
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

function wrap(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${WIDTH - 3}}(?=\\s|$)|\\S+`, 'g')) ?? [];
}
