// The page's end of the board's worker. It notices a worker that hangs or dies, and offers a new one.

import type { View } from '../../../model/session/protocol.ts';
import type { Diagnostic } from '../../../model/verilog/diagnostic.ts';
import type { BoardClient } from '../app/board-client.ts';
import { showTrouble } from '../app/notices.ts';
import type { FromBoard, Load, ToBoard } from '../workers/worker-messages.ts';

const PING_MS = 1000;
/** Pings are counted and not timed, so that a laptop which has slept is not taken for a hang. */
const MOST_UNANSWERED = 4;

export class BoardLink {
  /** Called when the user has given up on a worker. The new one has no board until it is given one. */
  onRestart = (): void => {};
  private readonly client: BoardClient;
  private worker!: Worker;
  private loads: ((error?: Diagnostic) => void)[] = [];
  private newestView: View | undefined;
  private unanswered = 0;
  private hasFailed = false;

  constructor(client: BoardClient) {
    this.client = client;
    this.start();
    setInterval(() => this.ping(), PING_MS);
  }

  /** It gives the reason if the chip or its script was refused. */
  load(load: Load): Promise<Diagnostic | undefined> {
    this.post({ type: 'load', ...load });
    if (!this.client.isConnected) this.client.connect({ send: (command) => this.post(command), close() {} });
    return new Promise((resolve) => this.loads.push(resolve));
  }

  private post(message: ToBoard): void {
    this.worker.postMessage(message);
  }

  private start(): void {
    this.worker = new Worker('board-worker.js', { type: 'module' });
    this.worker.onmessage = ({ data }: MessageEvent<FromBoard>) => {
      if (this.unanswered > MOST_UNANSWERED && !this.hasFailed) showTrouble();
      this.unanswered = 0;
      if (data.type === 'loaded') this.loads.shift()?.(data.error);
      else if (data.type === 'view') this.showNewest(data);
      else this.client.receive(data);
    };
    this.worker.onerror = ({ message = 'It could not be fetched.' }) => {
      this.hasFailed = true;
      this.offerRestart('The simulator has stopped.', message, 'Restart it');
    };
  }

  /** On a slow device views can come faster than they are drawn, so those that are already out of date are dropped. */
  private showNewest(view: View): void {
    const isScheduled = this.newestView !== undefined;
    this.newestView = view;
    if (isScheduled) return;
    setTimeout(() => {
      const newest = this.newestView as View;
      this.newestView = undefined;
      this.client.receive(newest);
    });
  }

  private ping(): void {
    // Before the first view, the worker may only be on its way over a slow network.
    if (!this.client.view || this.hasFailed) return;
    this.post({ type: 'ping' });
    if (++this.unanswered > MOST_UNANSWERED) {
      this.offerRestart('The chip does not answer.', 'You can wait, or stop it. Your edits are kept.', 'Stop it');
    }
  }

  private offerRestart(title: string, cure: string, label: string): void {
    showTrouble({ title, cure, action: { label, run: () => this.restart() } });
  }

  private restart(): void {
    this.worker.terminate();
    this.client.disconnect();
    for (const resolve of this.loads.splice(0)) resolve();
    [this.unanswered, this.hasFailed] = [0, false];
    showTrouble();
    this.start();
    this.onRestart();
  }
}
