// Runs the examples in the manual.

import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { execute, ROOT } from './cli.ts';

/** The fenced blocks of a page, in order. */
export function blocksOf(page) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, body]) => ({ language, body }));
}

/** Whether `printed` is `expected`, where a line of `…` stands for any lines. */
function expectOutput(printed, expected, command) {
  const literal = (line) =>
    line.trimEnd().replace(/[^\w ]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const lines = expected.split('\n').slice(0, -1);
  const pattern = lines.map((line) => (line === '…' ? '(?:.*\\n)*' : `${literal(line)} *\\n`)).join('');
  if (!new RegExp(`^${pattern}$`).test(printed)) expect(printed, command).toBe(expected);
}

/** Runs each `$ command` of a page's console blocks in `cwd`, with `bin` as `snake-asic`, and checks what it prints. */
export async function runConsoleBlocks(page, cwd, bin) {
  mkdirSync(join(cwd, '.bin'));
  symlinkSync(bin, join(cwd, '.bin/snake-asic'));
  const env = { ...process.env, PATH: [join(cwd, '.bin'), process.env.PATH].join(delimiter) };
  for (const { body } of blocksOf(page).filter(({ language }) => language === 'console')) {
    for (const [, command, expected] of body.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { stdout } = await execute('bash', ['-c', `exec 2>&1\n${command}`], { cwd, env });
      expectOutput(stdout, expected, command);
    }
  }
}
