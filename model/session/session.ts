// One board, running in wall time, and its clients. Commands are obeyed a few milliseconds at a time.

import { InputError } from '../errors.ts';
import type { Chip } from '../game/chips.ts';
import type { Script } from '../script.ts';
import { BoardSlot, type OpenOptions, type SlotOptions } from './board-slot.ts';
import { type Client, type Controlled, kindOf, perform, QUESTIONS } from './client-commands.ts';
import { inspect } from './inspection.ts';
import { JobQueue } from './job-queue.ts';
import type { Command, Link, Receiver, Speed, VerilogStatus, View } from './protocol.ts';
import { isSlowMotion } from './protocol-constants.ts';
import type { Work } from './slice-size.ts';
import { Throttle } from './throttle.ts';
import { ViewTimer } from './view-timer.ts';
import { describe } from './views.ts';

const TICK_MS = 25;
/** This is the tick while a press is on its way to the panel. */
const EAGER_TICK_MS = 2;
const WORK_MS = 8;
/** A step or a seek that lasts longer than this is shown as it goes, and can be interrupted. */
const PATIENCE_MS = 500;
const MOST_COMMANDS_WAITING = 250;

export interface SessionOptions extends SlotOptions, OpenOptions {
  readonly speed?: Speed;
  readonly autopilot?: boolean;
  /** Whether reloaded Verilog is given the game so far, until a client says otherwise. */
  readonly replay?: boolean;
}

export class Session {
  private readonly parts: Controlled;
  private readonly id = Math.random().toString(36).slice(2);
  private readonly clients = new Set<Client>();
  private readonly jobs = new JobQueue();
  private readonly viewTimer = new ViewTimer();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isTickDue = false;
  private verilog: VerilogStatus | undefined;

  /** The script's presses are played until a client presses something. A blank script is a new game. */
  constructor(script: Script, { speed = 1, autopilot = false, replay = false, at, ...options }: SessionOptions = {}) {
    this.parts = { slot: new BoardSlot(script, options), throttle: new Throttle(), replays: replay };
    this.parts.throttle.speed = speed;
    this.control.buttons.autopilot = autopilot;
    if (at !== undefined) this.queueOwn(this.parts.slot.stopAt(at, options.note));
  }

  /** The board runs while it has a client, so a game waits for a player who has lost the connection. */
  join(receive: Receiver): Link {
    const client: Client = { receive, inspect: false, listen: false, windows: new Map() };
    this.clients.add(client);
    this.announce();
    return {
      send: (command) => this.take(client, command),
      close: () => {
        this.clients.delete(client);
        this.jobs.conclude(client, () => this.control.buttons.releaseAll(client));
        this.announce();
      },
    };
  }

  /** Starts a new board on a script, which may be for any chip. */
  open(script: Script, options: OpenOptions = {}): void {
    this.queueOwn(this.parts.slot.open(script, options));
  }

  /** Puts in a new chip. If `replay` is on, it is given the game so far, up to the same cycle. */
  load(chip: Chip): void {
    this.queueOwn(this.parts.slot.load(chip, this.parts.replays));
  }

  /** Tells the clients what came of reading the Verilog. */
  report(status: VerilogStatus): void {
    this.verilog = status;
    this.announce();
  }

  private get control() {
    return this.parts.slot.control;
  }

  private get isSlow(): boolean {
    return isSlowMotion(this.parts.throttle.speed);
  }

  private get isOutOfPatience(): boolean {
    const { task } = this.control;
    return task !== undefined && performance.now() - task.startTime > PATIENCE_MS;
  }

  private take(client: Client, command: Command): void {
    const refuse = (message: string): void => client.receive({ type: 'error', message, command: command.type });
    if (command.type === 'ping') client.receive({ type: 'pong' });
    else if (this.jobs.waiting(client) >= MOST_COMMANDS_WAITING) {
      refuse('the board is busy with earlier commands; send this one again');
    } else {
      this.jobs.add(client, { work: this.obey(client, command, refuse), kind: kindOf(command) });
      this.tickIn(0);
    }
  }

  private *obey(client: Client, command: Command, refuse: (message: string) => void): Work {
    const wasPiloting = this.control.buttons.autopilot;
    yield* this.attempt(perform(this.parts, client, command), refuse, () => {
      // While the chip runs at speed, a press shows itself in the picture that it causes.
      const { paused, buttons } = this.control;
      const showsItself = 'button' in command && !paused && !this.isSlow && buttons.autopilot === wasPiloting;
      return !showsItself && !QUESTIONS.includes(command.type);
    });
  }

  /** For what the session's owner asks for. Every client hears of a failure. */
  private queueOwn(work: Work): void {
    const refuse = (message: string): void => {
      if (this.verilog) this.report({ ...this.verilog, error: message });
      else for (const { receive } of this.clients) receive({ type: 'error', message });
    };
    this.jobs.add(this, { work: this.attempt(work, refuse), kind: 'urgent' });
    this.tickIn(0);
  }

  private *attempt(work: Work, refuse: (message: string) => void, isNews = () => true): Work {
    const { control } = this;
    try {
      yield* work;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refuse(error.message);
    }
    if (control !== this.control || control.paused) this.parts.throttle.restart();
    this.viewTimer.hasNews ||= isNews();
  }

  private announce(): void {
    this.viewTimer.hasNews = true;
    this.tickIn(0);
  }

  private tickIn(ms: number | undefined): void {
    if (ms === 0 && this.isTickDue) return;
    clearTimeout(this.timer);
    this.isTickDue = ms === 0;
    if (ms !== undefined) this.timer = setTimeout(() => this.tick(), ms);
  }

  private tick(): void {
    // A browser makes even a timer of no length wait 4 ms. Set before the work, it has run out by the end.
    this.isTickDue = false;
    this.tickIn(0);
    this.doJobs();
    const isRunning = this.clients.size > 0 && !this.control.paused;
    if (!isRunning) this.parts.throttle.restart();
    const isBehind = isRunning && this.runClock();
    const hasNewsWaiting = this.publish();
    if (this.doWaves() || !this.jobs.isEmpty || isBehind) return;
    const { paused, buttons } = this.control;
    const isEager = hasNewsWaiting || (!paused && buttons.isBusy && !this.isSlow);
    this.tickIn(this.clients.size === 0 ? undefined : isEager ? EAGER_TICK_MS : paused ? undefined : TICK_MS);
  }

  private doJobs(): void {
    const { jobs } = this;
    const { task } = this.control;
    const deadline = performance.now() + WORK_MS;
    if (task && this.isOutOfPatience && jobs.clearWayForUrgent()) task.isInterrupted = true;
    while (!jobs.isEmpty) {
      // No view is sent in the middle of a step, so a long row of them is shown as it goes.
      if (jobs.advance() && !jobs.isEmpty && this.control.paused) this.publish();
      if (performance.now() > deadline) break;
    }
  }

  /** Returns whether there is more to do. */
  private doWaves(): boolean {
    const deadline = performance.now() + WORK_MS;
    let asking = [...this.clients].filter(({ waves }) => waves);
    for (; asking.length > 0 && performance.now() < deadline; asking = asking.filter(({ waves }) => waves)) {
      for (const client of asking) if (client.waves?.next().done) client.waves = undefined;
    }
    return asking.length > 0;
  }

  /** Returns whether the chip is still behind the wall clock. */
  private runClock(): boolean {
    const { control } = this;
    const { throttle, slot } = this.parts;
    const { board } = control.history;
    const now = performance.now();
    const target = throttle.target(now, board.cycle);
    if (board.cycle >= target) return false;
    const listeners = [...this.clients].filter(({ listen }) => listen);
    const waiting = control.buttons.waiting.length;
    if (listeners.length > 0 && throttle.speed === 1) slot.speaker.start();
    try {
      do control.runTowards(target);
      while (board.cycle < target && !control.paused && performance.now() < now + WORK_MS);
      if (!this.isSlow) control.finishPicture();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      control.pause(error.message);
    }
    throttle.measure(now, board.cycle);
    const sound = slot.speaker.stop();
    if (sound) for (const { receive } of listeners) receive(sound);
    this.viewTimer.hasNews ||= control.paused || (this.isSlow && control.buttons.waiting.length !== waiting);
    return board.cycle < target && !control.paused;
  }

  /** Sends a view if one is due. Returns whether there is news that must wait a moment. */
  private publish(): boolean {
    const { history, task } = this.control;
    const clients = [...this.clients];
    if (clients.length === 0 || (task && !this.isOutOfPatience)) return false;
    const due = this.viewTimer.due(history.board, this.isSlow || clients.some((client) => client.inspect));
    if (due !== 'now') return due === 'soon';
    const view = this.describe();
    let inspected: View | undefined;
    for (const { receive, windows, inspect: isInspecting } of clients) {
      if (!isInspecting) receive(view);
      else if (windows.size > 0) receive({ ...view, inspection: inspect(history, windows) });
      else {
        inspected ??= { ...view, inspection: inspect(history) };
        receive(inspected);
      }
    }
    return false;
  }

  private describe(): View {
    const { slot, throttle, replays } = this.parts;
    return describe(this.control, {
      sessionId: this.id,
      boardNumber: slot.boardNumber,
      chips: slot.chipNames,
      speed: throttle.speed,
      hertz: this.control.paused ? 0 : Math.round(throttle.hertz),
      clients: this.clients.size,
      verilog: this.verilog && { ...this.verilog, replays },
    });
  }
}
