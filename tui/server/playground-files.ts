// The playground's plain files, under /playground/. They reach no board, and the server compiles nothing for them.

import { createReadStream, readdirSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { packagePath } from '../host/package-path.ts';
import { yosysFiles } from '../host/yosys-files.ts';

export const PLAYGROUND_PATH = '/playground/';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.wasm': 'application/wasm',
};

export function isForPlayground({ url = '' }: IncomingMessage): boolean {
  return `${url.split('?')[0]}/`.startsWith(PLAYGROUND_PATH);
}

/** A request can only name a file of the list made here, so no path of its own ever reaches the disk. */
export function playgroundResponder(): (request: IncomingMessage, response: ServerResponse) => void {
  const folder = packagePath('dist/page/playground');
  const yosys = yosysFiles().paths;
  const files = new Map([...readdirSync(folder).map((name) => [name, join(folder, name)] as const), ...yosys]);

  return ({ url = '', method }, response) => {
    if (!url.startsWith(PLAYGROUND_PATH)) return void response.writeHead(308, { location: PLAYGROUND_PATH }).end();
    const name = url.split('?')[0].slice(PLAYGROUND_PATH.length) || 'index.html';
    const file = files.get(name);
    if (!file) return void response.writeHead(404).end();
    response.writeHead(200, {
      'content-type': TYPES[extname(name)],
      'cache-control': yosys.has(name) ? 'max-age=31536000, immutable' : 'no-cache',
    });
    if (method === 'HEAD') response.end();
    // The only failure to expect is a browser that leaves before the end.
    else pipeline(createReadStream(file), response, () => {});
  };
}
