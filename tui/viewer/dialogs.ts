// The boxes that take over the keyboard: help, Yosys's messages, the choice of chip, and the questions.

import { type Binding, bindingsFor } from '../../model/session/keys.ts';
import type { View } from '../../model/session/protocol.ts';
import { wordsFor } from '../../model/session/wording.ts';
import { QUESTIONS, type Question } from './questions.ts';
import { gap, type Line, shortened, type TextGrid, widthOf, wrap } from './text-grid.ts';
import type { Controls, ViewerState } from './viewer-state.ts';

const HELP_COLUMN = 36;
const LONGEST_CHIP_NAME = 22;
const LONGEST_QUESTION = 200;
const QUESTION_WIDTH = 60;

export function answerDialog(controls: Controls, typed: string): void {
  const { state, send } = controls;
  const { dialog } = state;
  const { chips, chip } = state.view;
  const key = typed.toLowerCase();
  const isOnlyRead = dialog?.kind === 'help' || dialog?.kind === 'messages';
  if (key === 'escape' || isOnlyRead || (dialog?.kind === 'chip' && key === 'q')) closeDialog(controls);
  else if (dialog?.kind === 'chip') {
    const step = { up: -1, w: -1, down: 1, s: 1, c: 1 }[key] ?? 0;
    dialog.choice = (dialog.choice + step + chips.length) % chips.length;
    if (key !== 'enter') return;
    if (chips[dialog.choice] !== chip) send({ type: 'chip', chip: chips[dialog.choice] });
    closeDialog(controls);
  } else if (dialog?.kind === 'question') {
    const symbol = key === 'space' ? ' ' : typed;
    if (key === 'backspace') dialog.text = dialog.text.slice(0, -1);
    if (symbol.length === 1 && dialog.text.length < LONGEST_QUESTION) dialog.text += symbol;
    if (key !== 'enter') return;
    QUESTIONS[dialog.about].answer(controls, dialog.text);
    closeDialog(controls);
  }
}

function closeDialog({ state, send }: Controls): void {
  if (state.resumesAfterDialog) send({ type: 'resume' });
  state.resumesAfterDialog = false;
  state.dialog = undefined;
}

export function drawDialog(grid: TextGrid, { dialog, view }: ViewerState): void {
  if (dialog?.kind === 'help') drawBox(grid, 'Keys (any key closes this)', helpLines(view));
  if (dialog?.kind === 'messages') drawBox(grid, 'Your Verilog (any key closes this)', messageLines(view, grid));
  if (dialog?.kind === 'chip') drawBox(grid, 'Change the chip', chipLines(dialog.choice, view));
  if (dialog?.kind === 'question') {
    const question = QUESTIONS[dialog.about];
    drawBox(grid, question.title, questionLines(question, dialog.text, view));
  }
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
      ...bindingsFor(view, 'terminal')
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

function messageLines({ verilog }: View, grid: TextGrid): Line[] {
  const [width, room] = [Math.max(HELP_COLUMN, grid.width - 8), Math.max(2, grid.height - 4)];
  const lines = [
    ...(verilog?.error ? wrap(`error: ${verilog.error}`, 'warning', width) : []),
    ...(verilog?.warnings ?? []).flatMap((warning) => wrap(`warning: ${warning}`, 'text', width)),
  ];
  if (lines.length === 0) return [[['It was read with no error and no warning.', 'text']]];
  if (lines.length <= room) return lines;
  return [
    ...lines.slice(0, room - 1),
    [[`and ${lines.length - room + 1} more lines, which "run --rtl" prints`, 'faint']],
  ];
}

function chipLines(choice: number, { chips }: View): Line[] {
  const width = Math.min(LONGEST_CHIP_NAME, Math.max(...chips.map(({ length }) => length)));
  const lines = chips.map(
    (name, n): Line => [
      [` ${shortened(name, width).padEnd(1 + width)}`, n === choice ? 'current' : 'text'],
      [`  ${wordsFor(name).summary}`, 'faint'],
    ],
  );
  return [...lines, [], [['↑↓ choose, Enter start a new game on it, Esc cancel', 'faint']]];
}

function questionLines({ examples, verb }: Question, text: string, view: View): Line[] {
  return [
    [['> ', 'key'], [text.slice(-QUESTION_WIDTH), 'strong'], [' ', 'current'], gap(QUESTION_WIDTH - text.length)],
    [],
    ...examples(view).map(
      ([typed, meaning]): Line => [
        [`${typed} `.padEnd(30), 'text'],
        [meaning, 'faint'],
      ],
    ),
    [],
    [[`Enter ${verb}, Esc cancel`, 'faint']],
  ];
}
