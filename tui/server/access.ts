// Who may reach the server. Any web page can aim a request at loopback, so the names in a request count too.

import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';

const LOOPBACK = ['127.0.0.1', 'localhost', '::1'];

export interface Refusal {
  readonly status: number;
  readonly reason: string;
}

export class Access {
  /** Undefined on loopback. */
  readonly token: string | undefined;
  private readonly names: readonly string[];

  /** `host` is the name or address listened on. */
  constructor(host: string) {
    const ownNames = [host, hostname(), `${hostname()}.local`].map((name) => name.toLowerCase());
    const isLoopback = LOOPBACK.includes(ownNames[0]);
    this.token = isLoopback ? undefined : randomBytes(16).toString('hex');
    this.names = isLoopback ? LOOPBACK : [...LOOPBACK, ...ownNames];
  }

  /** For the board and its page. */
  refusal(request: IncomingMessage): Refusal | undefined {
    return this.refusalOfStranger(request) ?? this.refusalOfAddress(request);
  }

  /** This alone guards the playground's files, which are no secret and so need no token. */
  refusalOfStranger({ headers }: IncomingMessage): Refusal | undefined {
    const host = URL.parse(`http://${headers.host ?? ''}`);
    const name = host?.hostname.replace(/^\[|\]$/g, '') ?? '';
    // A bare address cannot have been rebound to this machine by someone else's name server.
    if (!this.names.includes(name) && !(this.token && isIP(name))) {
      return { status: 403, reason: 'the server does not go by that name; use the address that it printed' };
    }
    if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== host?.host) {
      return { status: 403, reason: 'pages from other sites may not connect; open the page that the server serves' };
    }
    return undefined;
  }

  private refusalOfAddress({ url = '' }: IncomingMessage): Refusal | undefined {
    const [path, query] = url.split('?');
    if (this.token && !isSame(new URLSearchParams(query).get('token') ?? '', this.token)) {
      return { status: 401, reason: 'the token is missing or wrong; use the whole address that the server printed' };
    }
    return path === '/' ? undefined : { status: 404, reason: 'there is nothing at that path; use /' };
  }
}

function isSame(given: string, secret: string): boolean {
  const [one, other] = [Buffer.from(given), Buffer.from(secret)];
  return one.length === other.length && timingSafeEqual(one, other);
}
