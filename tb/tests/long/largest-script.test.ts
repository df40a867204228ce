// Whatever is written as a script must be readable again, however its size compares with what was read.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatScript } from '../../../model/index.ts';
import { readScript } from '../../../tui/host/read-script.ts';
import { cli, scratch } from '../support/cli.ts';

const MOST = 8_000_000;
const YEAR = 315_360_000_000_000;

test('the record of the longest script is larger than the script, and plays the same game', async () => {
  const cwd = scratch({ 'dense.stim': '+1 tap up\n'.repeat(MOST) });
  const first = await cli(['run', 'dense.stim', '--record', 'again.stim'], { cwd });
  expect(first.status).toBe(0);
  expect(statSync(join(cwd, 'again.stim')).size).toBeGreaterThan(110e6);
  expect(await cli(['run', 'again.stim'], { cwd })).toMatchObject({ status: 0, stdout: first.stdout });
});

test('the largest script that can be written is read, and one more press is neither written nor read', () => {
  const longest = { cycle: YEAR, action: 'release', button: 'select' };
  const write = (count) => formatScript({ chip: 'arcade', events: Array(count).fill(longest), end: YEAR });
  const text = write(MOST);
  const cwd = scratch({ 'most.stim': text, 'more.stim': `0 tap up\n${text}` });
  expect(readScript(join(cwd, 'most.stim')).events).toHaveLength(MOST);
  expect(() => write(MOST + 1)).toThrow('at most 8000000 presses');
  expect(() => readScript(join(cwd, 'more.stim'))).toThrow(':8000002: a script may have at most 8000000 presses');
});
