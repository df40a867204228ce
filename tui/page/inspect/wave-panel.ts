// The waves: which signals are shown, their names and values, and the controls that zoom and move them.

import { suggest } from '../../../model/errors.ts';
import { SPI_SIGNALS } from '../../../model/game/game.ts';
import type { Inspection, View, Waves } from '../../../model/session/protocol.ts';
import { MOST_COLUMNS, MOST_PEEKS, MOST_WAVES } from '../../../model/session/protocol-constants.ts';
import { formatCycle } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element, fill, setText } from '../app/dom.ts';
import { notify } from '../app/notices.ts';
import { signalPaths } from './signal-list.ts';
import { drawWaves, textOf, type Wave } from './wave-drawing.ts';
import { mountWaveGestures } from './wave-gestures.ts';
import { WaveWindow } from './wave-window.ts';

const PORTS = ['ui_in', 'uo_out', 'uio_out'];
const FIRST_MACHINES = 2;
const ZOOM = 3;

export class WavePanel {
  private readonly board: BoardClient;
  private readonly canvas = byId<HTMLCanvasElement>('wave-canvas');
  private readonly window = new WaveWindow();
  /** The user's own changes to the list. They outlast a change of chip or an edit. */
  private readonly added = new Set<string>();
  private readonly removed = new Set<string>();
  /** The names that the present board has been found to know. Only it can tell whether one means a single signal. */
  private readonly known = new Set<string>();
  private machines: readonly string[] = [];
  private answer: Waves | undefined;
  private pointer: number | undefined;

  constructor(board: BoardClient) {
    this.board = board;
    board.on('waves', (waves) => {
      this.answer = waves;
      this.draw();
    });
    this.mountControls();
    mountWaveGestures(this.canvas, this.window, {
      point: (place) => {
        this.pointer = place;
        this.draw();
      },
      moved: () => this.refresh(),
      seek: (cycle) => board.send({ type: 'seek', cycle: Math.min(cycle, board.view?.history.end ?? 0) }),
    });
    board.onNewBoard(() => {
      this.known.clear();
      this.machines = [];
      board.send({ type: 'peek', signals: [...SPI_SIGNALS, ...this.added].slice(0, MOST_PEEKS) });
    });
    board.on('values', ({ values }) => {
      for (const { name } of values) this.known.add(name);
      if (board.view?.inspection) this.update(board.view, board.view.inspection);
    });
    new ResizeObserver(() => this.refresh()).observe(byId('look'));
  }

  update(view: View, inspection: Inspection): void {
    this.machines = inspection.machines.slice(0, FIRST_MACHINES).map(({ path }) => path);
    this.window.track(view, this.hasSpiSignals ? inspection.waves.at(-1)?.[0] : undefined);
    this.request();
    // A window that follows a running chip is drawn when its waves come, as it would be empty until then.
    if (view.paused) this.draw();
  }

  async add(name: string): Promise<void> {
    const { values } = await this.board.request({ type: 'peek', signals: [name] }, 'values');
    const meanings = signalPaths.value.filter((path) => path.endsWith(`.${name}`));
    if (this.names.length >= MOST_WAVES) notify(`There is room for ${MOST_WAVES} waves; remove one first.`);
    else if (values.length > 0) {
      this.added.add(name);
      this.removed.delete(name);
      byId<HTMLInputElement>('wave-signal').value = '';
      this.refresh();
      this.canvas.scrollIntoView({ block: 'nearest' });
    } else if (meanings.length > 0)
      notify(`"${name}" names several signals; use ${meanings.slice(0, 4).join(' or ')}.`);
    else {
      const endings = signalPaths.value.map((path) => path.split('.').slice(-name.split('.').length).join('.'));
      notify(`The chip has no signal "${name}"; ${suggest(name, endings, 'pick one from the list.')}`);
    }
  }

  private get hasSpiSignals(): boolean {
    return SPI_SIGNALS.every((name) => this.known.has(name));
  }

  private get names(): string[] {
    const added = [...this.added].filter((name) => this.known.has(name));
    const names = new Set([...(this.hasSpiSignals ? SPI_SIGNALS : PORTS), ...this.machines, ...added]);
    return [...names].filter((name) => !this.removed.has(name)).slice(0, MOST_WAVES);
  }

  private mountControls(): void {
    const { window } = this;
    const controls: Record<string, () => void> = {
      'zoom-in': () => window.zoom(1 / ZOOM),
      'zoom-out': () => window.zoom(ZOOM),
      'wave-earlier': () => window.pan(-0.5),
      'wave-later': () => window.pan(0.5),
      'wave-follow': () => {
        if (window.isFollowing) window.pan(0);
        else window.isFollowing = true;
      },
    };
    for (const [id, act] of Object.entries(controls)) {
      byId(id).onclick = () => {
        act();
        this.refresh();
      };
    }
    byId('add-wave').onsubmit = (event) => {
      event.preventDefault();
      void this.add(byId<HTMLInputElement>('wave-signal').value.trim());
    };
  }

  private refresh(): void {
    this.request();
    this.draw();
  }

  private request(): void {
    const { view } = this.board;
    const { from, to } = this.window;
    const columns = Math.min(this.canvas.clientWidth, MOST_COLUMNS);
    if (!view || columns === 0 || this.names.length === 0) return;
    this.board.waveFeed.want({ type: 'waves', signals: this.names, from, to, columns }, view);
  }

  private draw(): void {
    const { answer, names, window } = this;
    const { view } = this.board;
    if (!view || this.canvas.clientWidth === 0) return;
    const lags = window.isFollowing && !view.paused && answer !== undefined;
    const from = lags ? answer.from : window.from;
    const to = from + window.to - window.from;
    const knownTo = answer?.to ?? 0;
    const waves = names.map((name) => answer?.waves.find((wave) => wave.name === name));
    const pointer = this.pointer === undefined ? undefined : Math.floor(from + this.pointer * (to - from));
    drawWaves(this.canvas, { from, to, waves, knownTo, now: view.cycle, pointer });
    const read = pointer ?? Math.max(from, Math.min(view.cycle, to, knownTo) - 1);
    this.showNames(names, waves, read < knownTo ? read : -1);
    setText('wave-range', `${formatCycle(to - from)} cycles, read at ${formatCycle(read)}`);
    byId('wave-follow').ariaPressed = String(window.isFollowing);
  }

  private showNames(names: readonly string[], waves: readonly (Wave | undefined)[], cycle: number): void {
    const make = () => element('li', {}, element('button', { type: 'button' }, '×'), element('span'), element('b'));
    fill(byId('wave-names'), names, make, (row, name, n) => {
      const [remove, label, value] = row.children as HTMLCollectionOf<HTMLElement>;
      const wave = waves[n];
      const change = wave?.changes.findLast(([start]) => start <= cycle);
      row.title = wave?.path ?? name;
      setText(label, name.split('.').slice(-2).join('.'));
      setText(value, wave && change ? textOf(change, wave.width) : '');
      remove.ariaLabel = `Remove ${name}`;
      remove.onclick = () => {
        this.added.delete(name);
        this.removed.add(name);
        this.refresh();
      };
    });
  }
}
