// The whole screen: a title bar, the play view or the inspector, and two lines of status.

import { counted } from '../../model/counted.ts';
import { bindingsFor } from '../../model/session/keys.ts';
import type { View } from '../../model/session/protocol.ts';
import { UNITS } from '../../model/session/protocol-constants.ts';
import { formatClock, formatCycle, formatSpeed, promptOf, waitingText } from '../../model/session/wording.ts';
import { drawDialog } from './dialogs.ts';
import { drawInspector } from './inspector-view.ts';
import { drawPlayView } from './play-view.ts';
import { flow, gap, keyHint, type Line, type Span, shortened, type TextGrid, widthOf, wrap } from './text-grid.ts';
import type { Look } from './theme.ts';
import type { ViewerState } from './viewer-state.ts';

const LONGEST_NAME = 22;
const MOST_STATUS_LINES = 4;
const SMALLEST_PLAY_VIEW = { width: 20, height: 13 };
const SMALLEST_INSPECTOR = { width: 64, height: 18 };

export function drawScreen(grid: TextGrid, state: ViewerState, look: Look): void {
  const { width, height } = grid;
  const least = state.inspector ? SMALLEST_INSPECTOR : SMALLEST_PLAY_VIEW;
  if (width < least.width || height < least.height) {
    const advice = `Make the window at least ${least.width}×${least.height}${state.inspector ? ', or press i' : ''}.`;
    grid.putLines({ x: 0, y: 0, width, height }, wrap(advice, 'warning', width));
    return;
  }
  drawTitleBar(grid, state);
  const body = { x: 1, y: 1, width: width - 2, height: height - 3 };
  if (state.dialog?.kind !== 'help') {
    (state.inspector ? drawInspector : drawPlayView)(grid, body, state, look);
    drawStatus(grid, state);
  }
  drawDialog(grid, state);
}

function drawStatus(grid: TextGrid, state: ViewerState): void {
  const { width, height } = grid;
  const status = statusLines(state, width - 2).slice(0, MOST_STATUS_LINES);
  const lines = [...status, ...steppingLines(state, width - 2).slice(status.length)];
  for (const [n, line] of lines.entries()) {
    const y = height - Math.max(2, lines.length) + n;
    grid.put(0, y, [gap(width)]);
    grid.putCentred(y, line);
  }
}

function drawTitleBar(grid: TextGrid, { view, inspector, isRecording }: ViewerState): void {
  const warnings = view.verilog?.warnings.length ?? 0;
  const tags = [
    view.autopilot && 'autopilot',
    view.replaying && 'replay',
    isRecording && '● rec',
    view.held.length > 0 && `holding ${view.held.join(', ')}`,
    warnings > 0 && `e: ${counted(warnings, 'warning')}`,
    view.clients > 1 && `${view.clients} clients`,
  ];
  const left: Line = [
    [' snake-asic ', 'barStrong'],
    [` ${shortened(view.chip, LONGEST_NAME)} `, 'bar'],
    ...tags.filter((tag) => tag !== false).map((tag): Span => [` ${tag} `, 'barStrong']),
  ];
  const speed = ` ▶ ${inspector && view.speed === 1 ? formatClock(view) : formatSpeed(view.speed)} `;
  const right: Line = [
    [inspector || view.paused || view.speed !== 1 ? ` cycle ${formatCycle(view.cycle)} ` : '', 'bar'],
    view.paused
      ? [view.speed === 1 ? ' PAUSED ' : ` PAUSED, ${formatSpeed(view.speed)} `, 'paused']
      : [speed, 'running'],
  ];
  grid.put(0, 0, [...left, [' '.repeat(grid.width), 'bar']]);
  grid.put(grid.width - widthOf(right), 0, right);
}

/** The most pressing news, if there is any. */
function statusLines({ view, message, lost, holdsNext }: ViewerState, width: number): Line[] {
  if (lost) return [[[' NO CONNECTION ', 'alarm'], gap(2), ['trying again', 'strong']], ...wrap(lost, 'faint', width)];
  if (message) return wrap(message.text, message.isError ? 'warning' : 'wave', width);
  if (holdsNext) return wrap('the next button that you press stays down, until you press it again', 'strong', width);
  const said = remarksOn(view) ? wrap(remarksOn(view), 'strong', width) : [];
  if (view.verilog?.error) {
    const text = `${view.verilog.error} (the last good design runs on)`;
    const [first, ...rest] = wrap(text, 'warning', width - 8);
    return [[[' ERROR ', 'alarm'], gap(1), ...first], ...rest, ...said];
  }
  if (said.length > 0) return said;
  const [prompt, isOver] = [promptOf(view), view.game?.phase === 'over'];
  if (!prompt || (view.paused && !isOver)) return [];
  const advice = view.paused ? '' : [prompt.keys, prompt.options].filter(Boolean).join('; ');
  return [[[` ${prompt.headline.toUpperCase()} `, isOver ? 'alarm' : 'current'], gap(2), [advice, 'strong']]];
}

function remarksOn(view: View): string {
  const waiting = waitingText(view);
  const replay = view.replaying && !view.paused && !view.note ? 'replaying: press a button to take over' : '';
  return [view.note, waiting && `${waiting} (Esc cancels)`, replay].filter(Boolean).join('; ');
}

/** The units of stepping, then the keys for it. */
function steppingLines({ view, inspector, unit }: ViewerState, width: number): Line[] {
  if (!inspector && !view.paused) return [];
  const units = UNITS.flatMap((name, n): Line => {
    const isChosen = name === unit;
    return [[` ${n + 1}`, isChosen ? 'current' : 'key'], [` ${name} `, isChosen ? 'current' : 'faint'], gap(1)];
  });
  const hints = bindingsFor(view, 'terminal')
    .filter(({ inspectorHint, group }) => inspectorHint && (inspector || group === 'Time'))
    .map(({ label, inspectorHint }) => keyHint(label, label === 'Space' && !view.paused ? 'stop' : `${inspectorHint}`));
  return [[['step by ', 'faint'], ...units], flow(hints, width, 2)[0]];
}
