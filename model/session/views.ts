// What clients are told of a board.

import { labelOf } from '../kit/labels.ts';
import { outlineOf } from './design-outline.ts';
import type { View } from './protocol.ts';
import type { RunControl } from './run-control.ts';

/** The part of a view that the board knows nothing of. */
export type SessionFacts = Pick<
  View,
  'sessionId' | 'boardNumber' | 'chips' | 'speed' | 'hertz' | 'clients' | 'verilog'
>;

export function describe(control: RunControl, facts: SessionFacts): View {
  const { history, buttons, task } = control;
  const { board } = history;
  const { chip } = board;
  const { machines, inputsRead } = outlineOf(chip);
  const [main] = machines;
  const state = main && board.peek(main.signal);
  return {
    type: 'view',
    chip: chip.name,
    buttons: chip.buttons,
    inputsRead,
    hasSpeaker: chip.hasSpeaker,
    cycle: board.cycle,
    history: { start: history.start, end: history.end },
    picture: board.picture.lines(),
    pins: { ui_in: board.peek('ui_in'), uo_out: board.peek('uo_out'), uio_out: board.peek('uio_out') },
    score: board.score,
    scoreBcd: board.scoreBcd,
    ...(chip.insides ? { game: board.game, ...board.status } : { whyNoGame: chip.whyNoInsides }),
    stateName: main?.path ?? '',
    state: main ? (labelOf(main.signal, state) ?? String(state)) : '',
    states: main?.states ?? [],
    paused: control.paused && !task,
    autopilot: buttons.autopilot,
    replaying: history.isReplaying,
    waiting: buttons.waiting,
    held: history.held,
    note: task?.note ?? control.note,
    ...facts,
  };
}
