// Chromium, and the static site on a plain file server. For the tests and the benchmark.

import { once } from 'node:events';
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { packagePath } from '../../tui/host/package-path.ts';

export const SITE_FOLDER = packagePath('dist/site');

/** The site must work from any folder, and on a server that has never heard of WebAssembly. */
const PREFIX = '/any/folder/';
const TYPES: Record<string, string> = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

export function launchChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('chromium is not on the PATH; install it, as with "apt-get install chromium"');
  return chromium.launch({ executablePath });
}

export interface Site {
  readonly url: string;
  /** The files sent so far, and any that were asked for in vain. */
  readonly asked: string[];
  /** A request for which this holds is refused. */
  refuses(name: string): boolean;
  stop(): void;
}

export async function serveSite(): Promise<Site> {
  const names = readdirSync(SITE_FOLDER, { recursive: true, encoding: 'utf8' });
  const files = new Set(names.filter((name) => statSync(join(SITE_FOLDER, name)).isFile()));
  const server = createServer(({ url = '' }, response) => {
    const name = url.replace(PREFIX, '') || 'index.html';
    site.asked.push(name);
    if (!files.has(name) || site.refuses(name)) return void response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[extname(name)] ?? 'application/octet-stream' });
    createReadStream(join(SITE_FOLDER, name)).pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}`,
    asked: [],
    refuses: () => false,
    stop: () => server.close().closeAllConnections(),
  };
  return site;
}
