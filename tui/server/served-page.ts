// The page as one file, with a policy that lets it run its own script and reach nothing but its own server.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../host/package-path.ts';

export function loadPage(): { html: string; headers: Record<string, string> } {
  const read = (file: string): string => readFileSync(packagePath('dist/page', file), 'utf8');
  const [script, style] = [read('main.js'), read('style.css')];
  const html = read('index.html')
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
    .replace('<script type="module" src="main.js"></script>', () => `<script type="module">${script}</script>`);
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "connect-src 'self'",
    'img-src data:',
    "frame-ancestors 'none'",
  ];
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': policy.join('; '),
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
  };
  return { html, headers };
}
