// What each of a client's commands does.

import { checkButton } from '../board/buttons.ts';
import { InputError, quote, suggest } from '../errors.ts';
import { formatScript } from '../formats/script.ts';
import type { BoardSlot } from './board-slot.ts';
import { outlineOf } from './design-outline.ts';
import { peekAll } from './inspection.ts';
import type { Job } from './job-queue.ts';
import type { Command, Message, Receiver } from './protocol.ts';
import { recentTrace } from './recent-trace.ts';
import type { Work } from './slice-size.ts';
import type { Throttle } from './throttle.ts';
import { replayWaves } from './wave-replay.ts';

export interface Client {
  readonly receive: Receiver;
  inspect: boolean;
  listen: boolean;
  /** The first address to show of each memory, by path. */
  readonly windows: Map<string, number>;
  /** Waves are worked out in spare time, so that they hold up no command. A new request replaces the old. */
  waves?: Work;
}

/** The parts of a session that commands act on. */
export interface Controlled {
  readonly slot: BoardSlot;
  readonly throttle: Throttle;
  /** Whether reloaded Verilog is given the game so far. */
  replays: boolean;
}

const LONG: readonly Command['type'][] = ['step', 'back', 'seek', 'until', 'trace'];
const URGENT: readonly Command['type'][] = ['pause', 'chip', 'open'];
/** These change nothing that a view shows. */
export const QUESTIONS: readonly Command['type'][] = ['script', 'signals', 'peek', 'waves'];

export function kindOf({ type }: Command): Job['kind'] {
  return LONG.includes(type) ? 'long' : URGENT.includes(type) ? 'urgent' : 'short';
}

export function* perform(session: Controlled, client: Client, command: Command): Work {
  const { slot, throttle } = session;
  const { control } = slot;
  const { history, buttons } = control;
  const { board } = history;
  if (kindOf(command) !== 'short' || command.type === 'resume') slot.unfinishedReplay = undefined;
  switch (command.type) {
    case 'tap':
    case 'press':
    case 'release':
      return buttons.act(client, command.type, checkButton(command.button, board.chip));
    case 'cancel':
      return buttons.cancel();
    case 'autopilot':
      buttons.autopilot = command.on;
      if (command.on) history.dropFuture();
      return;

    case 'pause':
      return control.pause();
    case 'resume':
      return control.resume();
    case 'until':
      return control.resumeUntil(command.signal, command.value);
    case 'step':
      return yield* control.step(command.unit);
    case 'back':
      return yield* control.stepBack(command.unit);
    case 'seek':
      buttons.afterJump();
      return yield* control.seek(Math.min(Math.floor(command.cycle), history.end));
    case 'speed':
      throttle.speed = command.speed;
      throttle.hertz = 0;
      return throttle.restart();

    case 'chip':
      return yield* slot.load(slot.chipNamed(command.chip), false);
    case 'open':
      return yield* slot.open(slot.parse(command.text, command.file, command.chip), { at: command.at });
    case 'replay':
      session.replays = command.on;
      return;

    case 'inspect':
    case 'listen':
      client[command.type] = command.on;
      return;
    case 'memory': {
      const paths = outlineOf(board.chip).memories.map(({ path }) => path);
      if (paths.includes(command.path)) return void client.windows.set(command.path, command.start);
      const cure = suggest(command.path, paths, 'use a path from the inspection');
      throw new InputError(`${board.chip.name} has no memory ${quote(command.path)}; ${cure}`);
    }
    case 'signals': {
      const signals = outlineOf(board.chip).signals.map(({ path, width }) => ({ path, width }));
      return client.receive({ type: 'signals', signals });
    }
    case 'peek':
      return client.receive({ type: 'values', cycle: board.cycle, values: peekAll(board, command.signals) });
    case 'waves':
      client.waves = answer(client, replayWaves(history, command));
      return;
    case 'script':
      return client.receive({ type: 'script', text: formatScript(history.script) });
    case 'trace':
      return client.receive({ type: 'trace', vcd: yield* recentTrace(history) });
  }
}

function* answer({ receive }: Client, work: Work<Message>): Work {
  try {
    receive(yield* work);
  } catch (error) {
    // A design may fail as it runs, as one does whose clocks oscillate.
    if (!(error instanceof InputError)) throw error;
    receive({ type: 'error', message: error.message, command: 'waves' });
  }
}
