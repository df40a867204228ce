import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { CHIP_NAMES, getChip } from '../../../model/game/chips.ts';
import { BoardHistory, blankScript } from '../../../model/session/board-history.ts';
import { inspect } from '../../../model/session/inspection.ts';
import { RunControl } from '../../../model/session/run-control.ts';
import { describe } from '../../../model/session/views.ts';
import { PseudoTerminal } from '../../drivers/pseudo-terminal.ts';
import { startServer } from '../../drivers/served.ts';
import { BIN, scratch } from './cli.ts';
import { mailbox } from './session.ts';

export function viewFrom(control) {
  const facts = { sessionId: 'one', boardNumber: 1, chips: CHIP_NAMES, speed: 1, hertz: 0, clients: 1 };
  return { ...describe(control, facts), inspection: inspect(control.history) };
}

/** By default it is just after the first picture. */
export function viewOf(chip, cycle = 50_000) {
  const control = new RunControl(new BoardHistory(blankScript(typeof chip === 'string' ? getChip(chip) : chip)));
  Array.from(control.seek(cycle));
  return viewFrom(control);
}

/** A program on a pseudo-terminal that lasts for one test. */
export function onTerminal(program, args, options) {
  const terminal = new PseudoTerminal(program, args, options);
  onTestFinished(() => {
    terminal.kill('SIGKILL');
    return terminal.exit;
  });
  return terminal;
}

/** The viewer tells a held key by its rhythm, which a busy machine could give to any keys, so that is turned off. */
export function play(args = [], options = {}) {
  return onTerminal(process.execPath, [BIN, ...args, '--key-repeat'], options);
}

/** The viewer stopped just after the first picture, from where steps make a game that owes nothing to wall time. */
export async function playPaused(args = [], { cwd = scratch(), ...options } = {}) {
  const script = `${scratch({ 'start.stim': '40000 end' })}/start.stim`;
  const terminal = play(['--script', script, ...args], { cwd, ...options });
  await terminal.until('the script has ended');
  return terminal;
}

export function cycleShown(terminal) {
  return Number(/cycle ([\d,]+)/.exec(terminal.lines[0])?.[1].replaceAll(',', ''));
}

/** Types keys that end in one step, and waits for it. */
export async function step(terminal, keys) {
  const before = cycleShown(terminal);
  terminal.type(keys);
  await terminal.until(() => cycleShown(terminal) !== before);
}

/** The lit LEDs as `x,y`, from the top. */
export function litCells(picture) {
  return picture.flatMap((row, y) => [...row].flatMap((led, x) => (led === '#' ? `${x},${y}` : []))).join(' ');
}

export async function serve(args = [], cwd = undefined) {
  const server = await startServer([BIN], args, cwd);
  onTestFinished(server.stop);
  return server;
}

/** A client of a server, with a `mailbox`. */
export async function connect(url, options = {}) {
  const socket = new WebSocket(url, options);
  const { messages, next, receive } = mailbox();
  socket.on('message', (data) => receive(JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  socket.on('error', () => {});
  onTestFinished(() => socket.terminate());
  const send = (...commands) => {
    for (const command of commands) socket.send(typeof command === 'string' ? command : JSON.stringify(command));
  };
  return { socket, messages, closed, next, send };
}

/** Stops the board, and puts it just after its first picture. */
export async function fromTheStart(client) {
  client.send({ type: 'speed', speed: 1e-7 }, { type: 'chip', chip: 'datasheet' }, { type: 'step', unit: 'picture' });
  return client.next('view', ({ cycle, paused }) => cycle === 37_192 && paused);
}
