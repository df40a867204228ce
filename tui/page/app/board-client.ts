// The page's end of a board, whether that runs on a server or in a worker.

import type { Command, Link, Message, View } from '../../../model/session/protocol.ts';
import { boardIdOf } from '../../../model/session/view-changes.ts';
import { WaveFeed } from '../../../model/session/wave-feed.ts';

type MessageOf<Type> = Extract<Message, { type: Type }>;

export class BoardClient {
  /** The newest view, once there has been one. */
  view: View | undefined;
  readonly waveFeed = new WaveFeed((request) => this.send(request));
  private link: Link | undefined;
  private readonly listeners = new Set<(message: Message) => void>();
  /** What this client has asked to be sent. A new connection knows nothing of it. */
  private readonly wanted = { inspect: false, listen: false };

  get isConnected(): boolean {
    return this.link !== undefined;
  }

  connect(link: Link): void {
    this.link = link;
    this.want('inspect', this.wanted.inspect);
    this.want('listen', this.wanted.listen);
    this.waveFeed.reconnect();
  }

  disconnect(): void {
    this.link = undefined;
  }

  send(command: Command): void {
    this.link?.send(command);
  }

  want(type: 'inspect' | 'listen', on: boolean): void {
    this.wanted[type] = on;
    this.send({ type, on });
  }

  receive(message: Message): void {
    if (message.type === 'view') this.view = message;
    this.waveFeed.receive(message);
    for (const listener of [...this.listeners]) listener(message);
  }

  /** Returns a function that stops the listening. */
  on<Type extends Message['type']>(type: Type, listener: (message: MessageOf<Type>) => void): () => void {
    const filtered = (message: Message): void => {
      if (message.type === type) listener(message as MessageOf<Type>);
    };
    this.listeners.add(filtered);
    return () => this.listeners.delete(filtered);
  }

  /** Calls `listener` with the first view of each board. */
  onNewBoard(listener: (view: View) => void): void {
    let known = '';
    this.on('view', (view) => {
      if (boardIdOf(view) !== known) listener(view);
      known = boardIdOf(view);
    });
  }

  /** Sends a command, and waits for the next message of the type that answers it. */
  request<Type extends Message['type']>(command: Command, answer: Type): Promise<MessageOf<Type>> {
    return new Promise((resolve) => {
      const stop = this.on(answer, (message) => {
        stop();
        resolve(message);
      });
      this.send(command);
    });
  }
}
