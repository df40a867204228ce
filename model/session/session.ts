// One board, running in wall time, and its clients. Commands are obeyed a few milliseconds at a time.

import { checkButton } from '../board/buttons.ts';
import { InputError } from '../errors.ts';
import { getChip } from '../game/chips.ts';
import { BoardHistory } from './board-history.ts';
import { JobQueue } from './job-queue.ts';
import type { Command, Link, Receiver, Speed } from './protocol.ts';
import { recentTrace } from './recent-trace.ts';
import { RunControl, type Work } from './run-control.ts';
import { SpeakerEdges } from './speaker-edges.ts';
import { Throttle } from './throttle.ts';
import { describe, inspect } from './views.ts';

const TICK_MS = 25;
/** The tick while a press is on its way to the panel. */
const EAGER_TICK_MS = 2;
const WORK_MS = 8;
const MOST_COMMANDS_WAITING = 250;
const LONG_COMMANDS: readonly Command['type'][] = ['step', 'back', 'until', 'trace'];
/** New pictures are shown at most this often. */
const PICTURE_MS = 12;
/** With no new picture, the counters are brought up to date this often: slowly, or for those who watch closely. */
const [COUNTERS_MS, CLOSE_COUNTERS_MS] = [500, 100];
/** Below this speed a refresh is slow enough to watch. */
const SLOW_MOTION = 0.1;

interface SessionOptions {
  readonly speed?: Speed;
  readonly autopilot?: boolean;
  /** Told of the first history, and of the new one at each change of chip. */
  readonly onHistory?: (history: BoardHistory) => void;
}

interface Client {
  readonly receive: Receiver;
  inspect: boolean;
  listen: boolean;
}

export class Session {
  private control!: RunControl;
  private speaker!: SpeakerEdges;
  private readonly throttle = new Throttle();
  private readonly clients = new Set<Client>();
  private readonly jobs = new JobQueue();
  private readonly onHistory: SessionOptions['onHistory'];
  private cancelTick = (): void => {};
  private isStale = true;
  private shown = { time: 0, pictureTime: 0, frames: 0, cycle: 0 };

  constructor(history: BoardHistory, { speed = 1, autopilot = false, onHistory }: SessionOptions = {}) {
    this.onHistory = onHistory;
    this.throttle.speed = speed;
    this.mount(history, autopilot);
  }

  /** The board runs while it has a client, so a game waits for a player who has lost the connection. */
  join(receive: Receiver): Link {
    const client = { receive, inspect: false, listen: false };
    this.clients.add(client);
    this.isStale = true;
    this.tickIn(0);
    return {
      send: (command) => {
        const job = { work: this.obey(client, command), isLong: LONG_COMMANDS.includes(command.type) };
        if (this.jobs.waiting(client) < MOST_COMMANDS_WAITING) this.jobs.add(client, job);
        else receive({ type: 'error', message: 'the board is busy with earlier commands; send this one again' });
        this.tickIn(0);
      },
      close: () => {
        this.clients.delete(client);
        this.jobs.conclude(client, () => this.control.buttons.releaseAll(client));
        this.isStale = true;
        this.tickIn(0);
      },
    };
  }

  private mount(history: BoardHistory, autopilot: boolean): void {
    this.control = new RunControl(history);
    this.control.buttons.autopilot = autopilot;
    this.speaker = new SpeakerEdges(history.board);
    this.throttle.restart();
    this.onHistory?.(history);
  }

  private *obey(client: Client, command: Command): Work {
    try {
      yield* this.perform(client, command);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      client.receive({ type: 'error', message: error.message });
    }
    // While the chip runs, a press shows itself in the picture that it causes.
    this.isStale ||= !('button' in command) || this.control.paused;
  }

  private *perform(client: Client, command: Command): Work {
    const { control, throttle } = this;
    const { history, buttons } = control;
    switch (command.type) {
      case 'tap':
      case 'press':
      case 'release':
        return buttons.act(client, command.type, checkButton(command.button, history.board.chip));
      case 'pause':
        return control.pause();
      case 'resume':
        return control.resume();
      case 'until':
        return control.resumeUntil(command.signal, command.value);
      case 'step':
        throttle.restart();
        return yield* control.step(command.unit);
      case 'back':
        throttle.restart();
        return control.stepBack(command.unit);
      case 'speed':
        throttle.speed = command.speed;
        throttle.hertz = 0;
        return throttle.restart();
      case 'chip':
        return this.mount(BoardHistory.blank(getChip(command.chip)), buttons.autopilot);
      case 'autopilot':
        if (command.on) history.dropFuture();
        buttons.autopilot = command.on;
        return;
      case 'inspect':
      case 'listen':
        client[command.type] = command.on;
        return;
      case 'trace':
        return client.receive({ type: 'trace', vcd: yield* recentTrace(history) });
    }
  }

  private tickIn(ms: number): void {
    this.cancelTick();
    const tick = (): void => this.tick();
    if (ms === 0) this.cancelTick = clearImmediate.bind(null, setImmediate(tick));
    else this.cancelTick = clearTimeout.bind(null, setTimeout(tick, ms));
  }

  private tick(): void {
    const { jobs } = this;
    const deadline = performance.now() + WORK_MS;
    while (!jobs.isEmpty) {
      // No view is sent in the middle of a step, so a long row of them is shown as it goes.
      if (jobs.advance() && !jobs.isEmpty && this.control.paused) this.publish();
      if (performance.now() > deadline) break;
    }
    const isWatched = this.clients.size > 0;
    if (this.control.paused || !isWatched) this.throttle.restart();
    const isBehind = isWatched && !this.control.paused && this.runClock();
    const isShown = !isWatched || this.publish();
    if (!jobs.isEmpty || isBehind) this.tickIn(0);
    else if (!isShown) this.tickIn(EAGER_TICK_MS);
    else if (isWatched && !this.control.paused) {
      this.tickIn(this.control.buttons.isBusy && !this.isSlow ? EAGER_TICK_MS : TICK_MS);
    }
  }

  private get isSlow(): boolean {
    return this.throttle.speed !== 'max' && this.throttle.speed < SLOW_MOTION;
  }

  /** Returns whether the chip is still behind the wall clock. */
  private runClock(): boolean {
    const { control, throttle, speaker } = this;
    const { board } = control.history;
    const now = performance.now();
    const target = throttle.target(now, board.cycle);
    if (board.cycle >= target) return false;
    const listeners = [...this.clients].filter(({ listen }) => listen);
    if (listeners.length > 0 && throttle.speed === 1) speaker.start();
    do control.runTowards(target);
    while (board.cycle < target && !control.paused && performance.now() < now + WORK_MS);
    if (!this.isSlow) control.finishPicture();
    throttle.measure(now, board.cycle);
    const sound = speaker.stop();
    if (sound) for (const { receive } of listeners) receive(sound);
    this.isStale ||= control.paused;
    return board.cycle < target && !control.paused;
  }

  /** Returns false if there is news that must wait a moment. */
  private publish(): boolean {
    const { control, shown } = this;
    const { frames, cycle } = control.history.board;
    const clients = [...this.clients];
    const time = performance.now();
    const isInspected = clients.some((client) => client.inspect);
    const hasNews = this.isStale || frames !== shown.frames;
    const countersMs = isInspected || this.isSlow ? CLOSE_COUNTERS_MS : COUNTERS_MS;
    if (control.isStepping) return false;
    if (hasNews && time - shown.pictureTime < PICTURE_MS) return false;
    if (!hasNews && (cycle === shown.cycle || time - shown.time < countersMs)) return true;
    this.isStale = false;
    this.shown = { time, pictureTime: hasNews ? time : shown.pictureTime, frames, cycle };
    const view = describe(control, this.throttle, clients.length);
    const inspected = isInspected ? { ...view, inspection: inspect(control.history) } : view;
    for (const client of clients) client.receive(client.inspect ? inspected : view);
    return true;
  }
}
