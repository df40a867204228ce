// The terminal viewer. It knows the board only through a link, and so not whether it is here or on a server.

import { InputError } from '../../model/errors.ts';
import { unitFor } from '../../model/session/keys.ts';
import type { Command, Link, Message, View } from '../../model/session/protocol.ts';
import { LastStep } from '../../model/session/view-changes.ts';
import { WaveFeed } from '../../model/session/wave-feed.ts';
import { saveNew } from '../host/new-file.ts';
import { AutoRepeat } from './auto-repeat.ts';
import { answerDialog } from './dialogs.ts';
import { pressKey } from './key-actions.ts';
import { drawScreen } from './screen-layout.ts';
import { Terminal } from './terminal.ts';
import type { Look } from './theme.ts';
import { type Controls, firstState, type ViewerState } from './viewer-state.ts';
import { waveRequest } from './wave-view.ts';

const MESSAGE_MS = 8000;

interface ViewerOptions {
  readonly link: Link;
  readonly look: Look;
  readonly isRecording: boolean;
  /** Whether a held key is kept from pressing its button again and again. */
  readonly filtersRepeats: boolean;
  quit(signal?: NodeJS.Signals): void;
}

export class Viewer implements Controls {
  readonly state: ViewerState;
  readonly quit: ViewerOptions['quit'];
  /** The VCD files written. */
  readonly saved: string[] = [];
  private readonly link: Link;
  private readonly look: Look;
  private readonly terminal: Terminal;
  private readonly autoRepeat: AutoRepeat | undefined;
  private readonly waveFeed = new WaveFeed((request) => this.link.send(request));
  private readonly lastStep = new LastStep();
  private messageTimer: NodeJS.Timeout | undefined;
  /** A trace is written only if this viewer asked for one, whatever a server may send. */
  private tracesAsked = 0;

  constructor(view: View, { link, look, isRecording, filtersRepeats, quit }: ViewerOptions) {
    this.state = firstState(view, isRecording);
    this.autoRepeat = filtersRepeats ? new AutoRepeat() : undefined;
    this.link = link;
    this.look = look;
    this.quit = quit;
    this.terminal = new Terminal(look, {
      key: (key, isPasted) => this.press(key, isPasted),
      redraw: () => this.draw(),
    });
  }

  receive(message: Message): void {
    const { state } = this;
    this.waveFeed.receive(message);
    if (message.type === 'view') {
      state.before = this.lastStep.inspectionBefore(message);
      if (message.boardNumber !== state.view.boardNumber) this.meetNewBoard(message);
      if (message.verilog?.error !== state.view.verilog?.error && message.verilog?.error) state.message = undefined;
      state.view = message;
    } else if (message.type === 'waves') state.waves = message;
    else if (message.type === 'error') {
      this.say(message.message, true);
      if (message.command === 'waves') state.followed = [];
    } else if (message.type === 'trace' && this.tracesAsked > 0) this.sayingErrors(() => this.writeTrace(message.vcd));
    this.draw();
  }

  /** With no reason, the connection is back. */
  setLost(reason: string | undefined): void {
    this.state.lost = reason;
    this.tracesAsked = 0;
    this.waveFeed.reconnect();
    if (!reason) this.send({ type: 'inspect', on: this.state.inspector });
    this.draw();
  }

  /** Keys that come faster than views must build on one another, so what they will change is changed here too. */
  readonly send = (command: Command): void => {
    const { state } = this;
    this.link.send(command);
    if (state.lost) return;
    if (command.type === 'speed') state.view = { ...state.view, speed: command.speed };
    if (command.type === 'autopilot') state.view = { ...state.view, autopilot: command.on };
    if (command.type === 'replay' && state.view.verilog) {
      state.view = { ...state.view, verilog: { ...state.view.verilog, replays: command.on } };
      this.say(command.on ? 'after a save, the game is replayed up to the same cycle' : 'a save starts a new game');
    }
    if (command.type === 'resume' || command.type === 'chip') state.view = { ...state.view, paused: false };
    if (['pause', 'step', 'back'].includes(command.type)) state.view = { ...state.view, paused: true };
  };

  saveTrace(): void {
    this.tracesAsked++;
    this.send({ type: 'trace' });
  }

  say(text: string, isError = false): void {
    this.state.message = { text, isError };
    clearTimeout(this.messageTimer);
    this.messageTimer = setTimeout(() => {
      this.state.message = undefined;
      this.draw();
    }, MESSAGE_MS);
  }

  close(): void {
    clearTimeout(this.messageTimer);
    this.waveFeed.want(undefined, this.state.view);
    this.terminal.close();
  }

  /** Pasted text would be a burst of commands, so it goes only where text is asked for. */
  private press(key: string, isPasted: boolean): void {
    const isText = this.state.dialog?.kind === 'question' && (key.length === 1 || key === 'space');
    if (isPasted && !isText && key !== 'C-c') return;
    this.state.message = undefined;
    if (key === 'C-c') this.quit('SIGINT');
    else this.sayingErrors(() => this.act(key));
    this.draw();
  }

  /** A dialog hides the game, so the clock stops behind it, unless others are on the board or it runs to a goal. */
  private act(key: string): void {
    const { state } = this;
    const isHeld = this.autoRepeat?.isHeld(key, performance.now()) ?? false;
    if (!state.dialog) pressKey(this, key, isHeld);
    else if (!isHeld || state.dialog.kind === 'question') answerDialog(this, key);
    const { paused, clients, note } = state.view;
    if (!state.dialog || paused || clients > 1 || note !== '') return;
    this.send({ type: 'pause' });
    state.resumesAfterDialog = true;
  }

  private meetNewBoard(view: View): void {
    const { state } = this;
    const { chip, verilog } = view;
    state.unit = unitFor(view, state.unit);
    if (verilog && chip === state.view.chip)
      this.say(['reloaded', ...verilog.warnings.slice(0, 1)].join('; warning: '));
  }

  private writeTrace(vcd: string): void {
    const { chip, cycle } = this.state.view;
    this.tracesAsked--;
    const path = saveNew(`snake-${chip.replace(/\W/g, '_')}-${cycle}.vcd`, vcd);
    this.saved.push(path);
    this.say(`saved ${path}`);
  }

  private sayingErrors(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.say(error.message, true);
    }
  }

  private draw(): void {
    const grid = this.terminal.newGrid();
    const { state } = this;
    drawScreen(grid, state, this.look);
    this.terminal.show(grid);
    const wantsWaves = state.inspector && state.followed.length > 0 && !state.lost;
    this.waveFeed.want(wantsWaves ? waveRequest(state, grid.width - 2) : undefined, state.view);
  }
}
