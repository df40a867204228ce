// One client on a WebSocket, kept from harming the others whether it floods, stalls or vanishes.

import type { WebSocket } from 'ws';
import { cached } from '../../model/cached.ts';
import { InputError } from '../../model/errors.ts';
import { type Command, type Link, type Message, parseCommand, type View } from '../../model/session/protocol.ts';
import type { Session } from '../../model/session/session.ts';

/** A client's allowance of messages fills at this rate, up to twice as many. Some commands count as several. */
const MESSAGES_A_SECOND = 100;
const FULL_ALLOWANCE = 2 * MESSAGES_A_SECOND;
const SURCHARGES: Partial<Record<Command['type'], number>> = {
  trace: 49,
  script: 19,
  open: 19,
  chip: 19,
  until: 19,
  signals: 4,
  waves: 4,
};
const LARGEST_MESSAGE_BYTES = 1024;
/** These commands carry a script or a list of names, and may have up to `LARGEST_BULKY_BYTES`. */
const BULKY: readonly string[] = ['open', 'peek', 'waves'];
/** Each so many bytes count as one more message. */
const BYTES_A_MESSAGE = 16_384;

/** A pong proves that all before its ping was read. With this many messages unproved, only the newest view waits. */
const WINDOW = 16;
const MOST_UNSENT_BYTES = 8 * 2 ** 20;
const HEARTBEAT_MS = 5000;
const LONGEST_SILENCE_MS = 15_000;
const CLOSING_MS = 1000;
const [POLICY_VIOLATION, TOO_LARGE] = [1008, 1009];

/** A view goes to every client, and is encoded once. */
const encode = cached((message: Message) => Buffer.from(JSON.stringify(message)));

function isBulky(text: string): boolean {
  try {
    return BULKY.includes(JSON.parse(text).type);
  } catch {
    return false;
  }
}

export class Connection {
  private readonly socket: WebSocket;
  private readonly heartbeat = setInterval(() => this.checkPulse(), HEARTBEAT_MS);
  private link: Link | undefined;
  private allowance = { left: FULL_ALLOWANCE, time: performance.now() };
  private unproved = 0;
  private ping: { covers: number; beats: number } | undefined;
  private heldView: View | undefined;

  constructor(socket: WebSocket, session: Session) {
    this.socket = socket;
    this.link = session.join((message) => this.send(message));
    socket.on('message', (data) => this.take(String(data)));
    socket.on('ping', () => this.spend(1));
    socket.on('pong', () => this.takePong());
    // ws closes the connection itself, with the code for the fault, such as 1009 for a message that is too large.
    socket.on('error', () => this.leave());
    socket.on('close', () => this.leave());
  }

  private take(text: string): void {
    const bytes = Buffer.byteLength(text);
    if (!this.spend(1 + Math.floor(bytes / BYTES_A_MESSAGE))) return;
    if (bytes > LARGEST_MESSAGE_BYTES && !isBulky(text)) {
      this.expel(TOO_LARGE, 'the message is too large');
      return;
    }
    try {
      const command = parseCommand(text);
      if (this.spend(SURCHARGES[command.type] ?? 0)) this.link?.send(command);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.send({ type: 'error', message: error.message });
    }
  }

  /** Returns whether the client is still welcome. */
  private spend(messages: number): boolean {
    if (!this.link) return false;
    const time = performance.now();
    const earned = ((time - this.allowance.time) * MESSAGES_A_SECOND) / 1000;
    this.allowance = { left: Math.min(FULL_ALLOWANCE, this.allowance.left + earned) - messages, time };
    if (this.allowance.left >= 0) return true;
    this.send({ type: 'error', message: `too many messages; send at most ${MESSAGES_A_SECOND} a second` });
    this.expel(POLICY_VIOLATION, 'too many messages');
    return false;
  }

  private expel(code: number, reason: string): void {
    this.socket.close(code, reason);
    this.leave();
  }

  private send(message: Message): void {
    if (!this.link) return;
    if (this.unproved >= WINDOW && (message.type === 'view' || message.type === 'sound')) {
      if (message.type === 'view') this.heldView = message;
    } else if (this.socket.bufferedAmount > MOST_UNSENT_BYTES) this.leave();
    else {
      if (message.type === 'view') this.heldView = undefined;
      this.socket.send(encode(message), { binary: false });
      if (++this.unproved >= WINDOW / 2) this.sendPing();
    }
  }

  private sendPing(): void {
    if (this.ping) return;
    this.ping = { covers: this.unproved, beats: 0 };
    this.socket.ping();
  }

  private takePong(): void {
    if (!this.ping) return void this.spend(1);
    this.unproved -= this.ping.covers;
    this.ping = undefined;
    if (this.unproved >= WINDOW / 2) this.sendPing();
    if (this.heldView) this.send(this.heldView);
  }

  private checkPulse(): void {
    if (!this.ping) this.sendPing();
    else if (++this.ping.beats * HEARTBEAT_MS >= LONGEST_SILENCE_MS) this.leave();
  }

  /** The board is let go at once. The socket is read no more, and has a moment to deliver its last words. */
  private leave(): void {
    if (!this.link) return;
    this.link.close();
    this.link = undefined;
    clearInterval(this.heartbeat);
    if (this.socket.readyState === this.socket.CLOSED) return;
    this.socket.pause();
    setTimeout(() => this.socket.terminate(), CLOSING_MS).unref();
  }
}
