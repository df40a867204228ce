// `serve`: one board, with the page and the WebSocket both at `/`.

import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { WebSocketServer } from 'ws';
import type { WiringOptions } from '../../model/board/wiring.ts';
import { InputError, printable } from '../../model/errors.ts';
import type { Chip } from '../../model/game/chips.ts';
import type { VerilogStatus } from '../../model/session/protocol.ts';
import { LARGEST_BULKY_BYTES, REFUSAL_HEADER } from '../../model/session/protocol-constants.ts';
import { Session } from '../../model/session/session.ts';
import { openSource, type SourceOptions } from '../host/session-source.ts';
import { Access, type Refusal } from './access.ts';
import { Connection } from './connection.ts';
import { isForPlayground, PLAYGROUND_PATH, playgroundResponder } from './playground-files.ts';
import { loadPage } from './served-page.ts';

export interface ServeOptions extends SourceOptions, WiringOptions {
  readonly replay?: boolean;
  readonly host: string;
  readonly port: number;
}

const MOST_CLIENTS = 128;
const REQUEST_MS = 10_000;
const FULL: Refusal = { status: 503, reason: `the server has its limit of ${MOST_CLIENTS} clients; try again later` };

export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, replay } = options;
  const access = new Access(host);
  const page = loadPage();
  const { script, verilog } = await openSource(options);
  const session = new Session(script, { replay, wiring: options });
  const sendPlayground = playgroundResponder();
  const isFull = (): boolean => sockets.clients.size >= MOST_CLIENTS;
  const refusalHeaders = ({ reason }: Refusal) => ({ 'Content-Type': 'text/plain', [REFUSAL_HEADER]: reason });

  const server = createServer((request, response) => {
    const refusal = isForPlayground(request) ? access.refusalOfStranger(request) : access.refusal(request);
    if (refusal) response.writeHead(refusal.status, refusalHeaders(refusal)).end(`${refusal.reason}\n`);
    else if (request.method !== 'GET' && request.method !== 'HEAD')
      response.writeHead(405, { allow: 'GET, HEAD' }).end();
    else if (isForPlayground(request)) sendPlayground(request, response);
    // A full server still sends the page, which reads this header to say why it cannot connect.
    else
      response.writeHead(200, { ...page.headers, ...(isFull() && { [REFUSAL_HEADER]: FULL.reason }) }).end(page.html);
  });
  server.maxConnections = 4 * MOST_CLIENTS;
  server.setTimeout(REQUEST_MS);
  await listen(server, host, port);

  const sockets: WebSocketServer = new WebSocketServer({
    server,
    maxPayload: LARGEST_BULKY_BYTES,
    // One message to a turn of the event loop, so that a flood cannot keep the chip waiting.
    allowSynchronousEvents: false,
    verifyClient({ req }, decide) {
      const refusal = access.refusal(req) ?? (isFull() ? FULL : undefined);
      if (refusal) decide(false, refusal.status, refusal.reason, refusalHeaders(refusal));
      else decide(true);
    },
  });
  sockets.on('connection', (socket) => new Connection(socket, session));
  console.log(greeting(server.address() as AddressInfo, access.token));
  verilog?.follow(session, printReload);
}

function printReload({ error, warnings }: VerilogStatus, chip?: Chip): void {
  if (!error) console.log(chip ? `Reloaded ${printable(chip.name)}.` : 'Watching the Verilog for changes.');
  if (error) console.error(`error: ${error} (the last good design runs on)`);
  else for (const warning of warnings) console.error(`warning: ${warning}`);
}

async function listen(server: Server, host: string, port: number): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const causes: Record<string, string> = {
      EADDRINUSE: `port ${port} is in use; stop the program that has it, or choose another with --port`,
      EACCES: `port ${port} needs privileges; choose one from 1024 up with --port`,
    };
    const { code = '' } = error as NodeJS.ErrnoException;
    const badHost = `cannot listen on ${printable(host)} (${code}); give --host an address of this machine`;
    throw new InputError(causes[code] ?? badHost);
  }
}

function greeting({ address, port }: AddressInfo, token: string | undefined): string {
  const ownAddresses = Object.values(networkInterfaces())
    .flatMap((list) => list ?? [])
    .filter(({ family }) => family === 'IPv4')
    .map((own) => own.address);
  const urls = (['0.0.0.0', '::'].includes(address) ? ownAddresses : [address]).map(
    (host) => `http://${isIPv6(host) ? `[${host}]` : host}:${port}/${token ? `?token=${token}` : ''}`,
  );
  return [
    ...urls.map((url) => `Serving the board at ${url}`),
    `Open that in a browser, or run: snake-asic play --connect ${token ? `'${urls[0]}'` : urls[0]}`,
    `For a board of your own, with Verilog to edit, open ${new URL(PLAYGROUND_PATH, urls[0])}`,
    ...(token ? ['Anyone who has the token can play. The connection is not encrypted.'] : []),
    'Ctrl-C stops the server.',
  ].join('\n');
}
