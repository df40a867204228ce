// One board, running in wall time, and its clients. Commands are obeyed a few milliseconds at a time.

import { checkButton } from '../board/buttons.ts';
import { InputError } from '../errors.ts';
import { getChip } from '../game/chips.ts';
import { Agenda } from './agenda.ts';
import { Instrument, type Work } from './instrument.ts';
import { Pacer } from './pacer.ts';
import type { Command, Link, Receiver, Speed } from './protocol.ts';
import { recentTrace } from './recent-trace.ts';
import { SpeakerTap } from './speaker-tap.ts';
import { Timeline } from './timeline.ts';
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
  /** Told of the first timeline, and of the new one at each change of chip. */
  readonly onTimeline?: (timeline: Timeline) => void;
}

interface Client {
  readonly receive: Receiver;
  inspect: boolean;
  listen: boolean;
}

export class Session {
  private instrument!: Instrument;
  private speaker!: SpeakerTap;
  private readonly pacer = new Pacer();
  private readonly clients = new Set<Client>();
  private readonly agenda = new Agenda();
  private readonly onTimeline: SessionOptions['onTimeline'];
  private cancelTick = (): void => {};
  private isStale = true;
  private shown = { time: 0, pictureTime: 0, frames: 0, cycle: 0 };

  constructor(timeline: Timeline, { speed = 1, autopilot = false, onTimeline }: SessionOptions = {}) {
    this.onTimeline = onTimeline;
    this.pacer.speed = speed;
    this.mount(timeline, autopilot);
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
        if (this.agenda.waiting(client) < MOST_COMMANDS_WAITING) this.agenda.add(client, job);
        else receive({ type: 'error', message: 'the board is busy with earlier commands; send this one again' });
        this.tickIn(0);
      },
      close: () => {
        this.clients.delete(client);
        this.agenda.conclude(client, () => this.instrument.hands.releaseAll(client));
        this.isStale = true;
        this.tickIn(0);
      },
    };
  }

  private mount(timeline: Timeline, autopilot: boolean): void {
    this.instrument = new Instrument(timeline);
    this.instrument.hands.autopilot = autopilot;
    this.speaker = new SpeakerTap(timeline.board);
    this.pacer.restart();
    this.onTimeline?.(timeline);
  }

  private *obey(client: Client, command: Command): Work {
    try {
      yield* this.perform(client, command);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      client.receive({ type: 'error', message: error.message });
    }
    // While the chip runs, a press shows itself in the picture that it causes.
    this.isStale ||= !('button' in command) || this.instrument.paused;
  }

  private *perform(client: Client, command: Command): Work {
    const { instrument, pacer } = this;
    const { timeline, hands } = instrument;
    switch (command.type) {
      case 'tap':
      case 'press':
      case 'release':
        return hands.act(client, command.type, checkButton(command.button, timeline.board.chip));
      case 'pause':
        return instrument.pause();
      case 'resume':
        return instrument.resume();
      case 'until':
        return instrument.resumeUntil(command.signal, command.value);
      case 'step':
        pacer.restart();
        return yield* instrument.step(command.unit);
      case 'back':
        pacer.restart();
        return instrument.stepBack(command.unit);
      case 'speed':
        pacer.speed = command.speed;
        pacer.hertz = 0;
        return pacer.restart();
      case 'chip':
        return this.mount(Timeline.blank(getChip(command.chip)), hands.autopilot);
      case 'autopilot':
        if (command.on) timeline.dropFuture();
        hands.autopilot = command.on;
        return;
      case 'inspect':
      case 'listen':
        client[command.type] = command.on;
        return;
      case 'trace':
        return client.receive({ type: 'trace', vcd: yield* recentTrace(timeline) });
    }
  }

  private tickIn(ms: number): void {
    this.cancelTick();
    const tick = (): void => this.tick();
    if (ms === 0) this.cancelTick = clearImmediate.bind(null, setImmediate(tick));
    else this.cancelTick = clearTimeout.bind(null, setTimeout(tick, ms));
  }

  private tick(): void {
    const { agenda } = this;
    const deadline = performance.now() + WORK_MS;
    while (!agenda.isEmpty) {
      // No view is sent in the middle of a step, so a long row of them is shown as it goes.
      if (agenda.advance() && !agenda.isEmpty && this.instrument.paused) this.publish();
      if (performance.now() > deadline) break;
    }
    const isWatched = this.clients.size > 0;
    if (this.instrument.paused || !isWatched) this.pacer.restart();
    const isBehind = isWatched && !this.instrument.paused && this.runClock();
    const isShown = !isWatched || this.publish();
    if (!agenda.isEmpty || isBehind) this.tickIn(0);
    else if (!isShown) this.tickIn(EAGER_TICK_MS);
    else if (isWatched && !this.instrument.paused) {
      this.tickIn(this.instrument.hands.isBusy && !this.isSlow ? EAGER_TICK_MS : TICK_MS);
    }
  }

  private get isSlow(): boolean {
    return this.pacer.speed !== 'max' && this.pacer.speed < SLOW_MOTION;
  }

  /** Returns whether the chip is still behind the wall clock. */
  private runClock(): boolean {
    const { instrument, pacer, speaker } = this;
    const { board } = instrument.timeline;
    const now = performance.now();
    const target = pacer.target(now, board.cycle);
    if (board.cycle >= target) return false;
    const listeners = [...this.clients].filter(({ listen }) => listen);
    if (listeners.length > 0 && pacer.speed === 1) speaker.start();
    do instrument.runTowards(target);
    while (board.cycle < target && !instrument.paused && performance.now() < now + WORK_MS);
    if (!this.isSlow) instrument.finishPicture();
    pacer.measure(now, board.cycle);
    const sound = speaker.stop();
    if (sound) for (const { receive } of listeners) receive(sound);
    this.isStale ||= instrument.paused;
    return board.cycle < target && !instrument.paused;
  }

  /** Returns false if there is news that must wait a moment. */
  private publish(): boolean {
    const { instrument, shown } = this;
    const { frames, cycle } = instrument.timeline.board;
    const clients = [...this.clients];
    const time = performance.now();
    const isInspected = clients.some((client) => client.inspect);
    const hasNews = this.isStale || frames !== shown.frames;
    const countersMs = isInspected || this.isSlow ? CLOSE_COUNTERS_MS : COUNTERS_MS;
    if (instrument.isStepping) return false;
    if (hasNews && time - shown.pictureTime < PICTURE_MS) return false;
    if (!hasNews && (cycle === shown.cycle || time - shown.time < countersMs)) return true;
    this.isStale = false;
    this.shown = { time, pictureTime: hasNews ? time : shown.pictureTime, frames, cycle };
    const view = describe(instrument, this.pacer, clients.length);
    const inspected = isInspected ? { ...view, inspection: inspect(instrument.timeline) } : view;
    for (const client of clients) client.receive(client.inspect ? inspected : view);
    return true;
  }
}
