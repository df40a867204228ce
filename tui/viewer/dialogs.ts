// The boxes that take over the keyboard: help, the choice of chip, and the question of what to run until.

import { InputError, quote } from '../../model/errors.ts';
import { CHIP_NAMES, type ChipName } from '../../model/game/chips.ts';
import type { Command, View } from '../../model/session/protocol.ts';
import { type Binding, bindingsFor, type Controls } from './key-actions.ts';
import { gap, type Line, type TextGrid, widthOf, wrap } from './text-grid.ts';
import type { ViewerState } from './viewer-state.ts';

const HELP_COLUMN = 36;
const LONGEST_QUESTION = 60;

const CHIP_BLURBS: Record<ChipName, string> = {
  datasheet: 'the chip as its datasheet describes it',
  silicon: 'the chip as taped out, errata included',
  arcade: 'title screen, two foods, obstacles, sound',
};

export function answerDialog(controls: Controls, typed: string): void {
  const { state, send } = controls;
  const { dialog } = state;
  const key = typed.toLowerCase();
  if (key === 'escape' || dialog?.kind === 'help' || (dialog?.kind === 'chip' && key === 'q')) closeDialog(controls);
  else if (dialog?.kind === 'chip') {
    const step = { up: -1, w: -1, down: 1, s: 1, c: 1 }[key] ?? 0;
    dialog.choice = (dialog.choice + step + CHIP_NAMES.length) % CHIP_NAMES.length;
    if (key !== 'enter') return;
    if (CHIP_NAMES[dialog.choice] !== state.view.chip) send({ type: 'chip', chip: CHIP_NAMES[dialog.choice] });
    closeDialog(controls);
  } else if (dialog?.kind === 'until') {
    const symbol = key === 'space' ? ' ' : typed;
    if (key === 'backspace') dialog.text = dialog.text.slice(0, -1);
    if (symbol.length === 1 && dialog.text.length < LONGEST_QUESTION) dialog.text += symbol;
    if (key !== 'enter') return;
    const command = parseUntil(dialog.text);
    // If the board refuses the command, the game stays stopped while the player reads why.
    state.resumesAfterDialog = false;
    closeDialog(controls);
    send(command);
  }
}

function closeDialog({ state, send }: Controls): void {
  if (state.resumesAfterDialog) send({ type: 'resume' });
  state.resumesAfterDialog = false;
  state.dialog = undefined;
}

/** `SIGNAL`, or `SIGNAL = VALUE` with a label or a number that is decimal, `0x…` or `0b…`. */
function parseUntil(text: string): Command {
  const [, signal, value] = /^\s*([^\s=]+)(?:(?:\s*==?\s*|\s+)([^\s=]+))?\s*$/.exec(text) ?? [];
  if (signal === undefined) throw new InputError(`cannot read ${quote(text)}; write SIGNAL, or SIGNAL = VALUE`);
  return { type: 'until', signal, value: Number.isFinite(Number(value)) ? Number(value) : value };
}

export function drawDialog(grid: TextGrid, { dialog, view }: ViewerState): void {
  if (dialog?.kind === 'help') drawBox(grid, 'Keys (any key closes this)', helpLines(view));
  if (dialog?.kind === 'chip') drawBox(grid, 'Change the chip', chipLines(dialog.choice));
  if (dialog?.kind === 'until') drawBox(grid, 'Run until', untilLines(dialog.text, view));
}

function drawBox(grid: TextGrid, title: string, lines: readonly Line[]): void {
  const [width, height] = [Math.max(...lines.map(widthOf)) + 6, lines.length + 4];
  const [x, y] = [Math.max(0, (grid.width - width) >> 1), Math.max(0, (grid.height - height) >> 1)];
  grid.putBox({ x, y, width, height }, [[` ${title} `, 'strong']]);
  grid.putLines({ x: x + 3, y: y + 2, width, height }, lines);
}

function helpLines(view: View): Line[] {
  const column = (groups: Binding['group'][], labelWidth: number): Line[] =>
    groups.flatMap((group, n) => [
      ...(n > 0 ? [[]] : []),
      [[group, 'heading']],
      ...bindingsFor(view)
        .filter((binding) => binding.group === group)
        .flatMap(({ label, help }) =>
          wrap(help, 'text', HELP_COLUMN - labelWidth).map(
            (line, row): Line => [[(row === 0 ? label : '').padEnd(labelWidth), 'key'], ...line],
          ),
        ),
    ]);
  const [left, right] = [column(['Play', 'Look'], 14), column(['Time', 'Other'], 7)];
  return Array.from({ length: Math.max(left.length, right.length) }, (_, n) => {
    const start = left[n] ?? [];
    return [...start, gap(HELP_COLUMN + 2 - widthOf(start)), ...(right[n] ?? [])];
  });
}

function chipLines(choice: number): Line[] {
  const lines = CHIP_NAMES.map(
    (name, n): Line => [
      [` ${name.padEnd(10)}`, n === choice ? 'current' : 'text'],
      [`  ${CHIP_BLURBS[name]}`, 'faint'],
    ],
  );
  return [...lines, [], [['↑↓ choose, Enter start a new game on it, Esc cancel', 'faint']]];
}

function untilLines(text: string, { states }: View): Line[] {
  const example = (typed: string, meaning: string): Line => [
    [typed.padEnd(34), 'text'],
    [meaning, 'faint'],
  ];
  return [
    [['> ', 'key'], [text, 'strong'], [' ', 'current'], gap(LONGEST_QUESTION - text.length)],
    [],
    example('HEX0', 'until it changes'),
    example('spi_driver.shift = 0x0c01', 'until it has a value'),
    example(`game_core.state = ${states[states.length >> 1]}`, 'or the name of one'),
    [],
    [['Enter run, Esc cancel', 'faint']],
  ];
}
