// The server with 100 clients on loopback, of which one never reads and one floods. Both come back when cut off.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { CLOCK_HZ } from '../../model/board/clock.ts';
import { startServer } from '../drivers/served.ts';
import { figure, type Row, type Setting } from './measure.ts';
import { percentOfCore, UsageMeter } from './usage.ts';

const CLIENTS = 100;
const WARM_UP_MS = 15_000;
const MEASURE_MS = 30_000;
/** More than the history holds, so that it has stopped growing. */
const HEAD_START = 330 * CLOCK_HZ;
const FLOOD = ['reset', 'up', 'right', 'down', 'right'].map((button) => JSON.stringify({ type: 'tap', button }));
const FLOOD_BURST = 1000;

export async function* crowd({ folder }: Setting): AsyncGenerator<Row> {
  const meter = new UsageMeter(folder);
  const server = await startServer(meter.command);
  const sockets = new Set<WebSocket>();
  let isOver = false;
  const connect = (behave: (socket: WebSocket) => void): WebSocket => {
    const socket = new WebSocket(server.url).on('error', () => {});
    sockets.add(socket);
    socket.on('open', () => behave(socket));
    return socket.on('close', () => sockets.delete(socket) && !isOver && connect(behave));
  };
  try {
    const observer = connect(() => {});
    const nextView = async (): Promise<{ cycle: number; time: number }> => {
      const [data] = await once(observer, 'message', { signal: AbortSignal.timeout(WARM_UP_MS) });
      return { cycle: JSON.parse(data).cycle, time: performance.now() };
    };
    await nextView();
    observer.send('{"type":"autopilot","on":true}');
    observer.send('{"type":"speed","speed":100}');
    while ((await nextView()).cycle < HEAD_START);
    observer.send('{"type":"speed","speed":1}');

    for (let n = 3; n < CLIENTS; n++) connect(() => {});
    connect(stall);
    connect(flood);
    const sample = async (ms: number) => {
      await sleep(ms);
      return { ...(await meter.read(server.child.pid as number)), ...(await nextView()) };
    };
    const [from, to] = [await sample(WARM_UP_MS), await sample(MEASURE_MS)];
    const pace = (100 * (to.cycle - from.cycle)) / CLOCK_HZ / ((to.time - from.time) / 1000);
    const work = `Server with ${CLIENTS} clients, one stalled and one flooding`;
    yield {
      work: `${work}: clock`,
      measured: `${pace.toFixed(1)}% of real time, on ${figure(percentOfCore(from, to))}% of a core`,
    };
    yield {
      work: `${work}: memory`,
      measured: `${figure(from.megabytes)} MB, and ${MEASURE_MS / 1000} s later ${figure(to.megabytes)} MB`,
    };
  } finally {
    isOver = true;
    for (const socket of sockets) socket.terminate();
    await server.stop();
  }
}

/** It cannot see that it has been cut off, so it starts afresh just before that would happen. */
function stall(socket: WebSocket): void {
  socket.pause();
  setTimeout(() => socket.terminate(), 14_000).unref();
}

function flood(socket: WebSocket): void {
  if (socket.readyState !== WebSocket.OPEN) return;
  for (let n = 1; n < FLOOD_BURST; n++) socket.send(FLOOD[n % FLOOD.length]);
  socket.send(FLOOD[0], () => setImmediate(flood, socket));
}
