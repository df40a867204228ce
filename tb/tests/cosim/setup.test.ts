// A machine with no Icarus, played by a PATH that holds only stand-ins for a package manager and sudo.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, execute, ROOT, scratch } from '../support/cli.ts';

function machine(programs) {
  const PATH = scratch({ log: '' });
  for (const [name, body] of Object.entries(programs)) {
    writeFileSync(join(PATH, name), `#!/bin/sh\necho ${name} "$@" >> "$PATH/log"\n${body}\n`, { mode: 0o755 });
  }
  const setUp = async (uid) => {
    const asUser = `data:text/javascript,process.getuid = () => ${uid}`;
    const args = ['--import', asUser, join(ROOT, 'dist/tb/setup/icarus.js')];
    return {
      ...(await execute(process.execPath, args, { env: { PATH } })),
      log: readFileSync(join(PATH, 'log'), 'utf8'),
    };
  };
  return { PATH, setUp };
}

const INSTALLS = '[ "$1" = update ] || for tool in iverilog vvp; do /bin/cp "$0" "$PATH/$tool"; done';

test('root installs without sudo, and says so first', async () => {
  expect(await machine({ 'apt-get': INSTALLS, sudo: '"$@"' }).setUp(0)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(': apt-get update && apt-get install -y iverilog'),
    log: 'apt-get update\napt-get install -y iverilog\n',
  });
});

test('another user installs with sudo, but never brew', async () => {
  const apt = await machine({ 'apt-get': INSTALLS, sudo: '"$@"' }).setUp(1000);
  expect(apt).toMatchObject({ status: 0, log: expect.stringContaining('sudo apt-get install -y iverilog') });
  const brew = await machine({ brew: INSTALLS, sudo: '"$@"' }).setUp(1000);
  expect(brew).toMatchObject({ status: 0, log: 'brew install icarus-verilog\n' });
});

test('with Icarus there, nothing is run', async () => {
  const { setUp } = machine({ 'apt-get': INSTALLS, iverilog: '', vvp: '' });
  expect(await setUp(0)).toMatchObject({ status: 0, stdout: '', log: '' });
});

test.for([
  ['the install fails', { 'apt-get': 'exit 100', sudo: '"$@"' }],
  ['there is no sudo', { 'apt-get': INSTALLS }],
  ['there is no package manager', {}],
])('it fails with the command if %s', async ([, programs]) => {
  const { status, stderr } = await machine(programs).setUp(1000);
  expect(status).toBe(2);
  expect(stderr).toMatch(/install it with: (sudo apt-get update && sudo apt-get install -y iverilog|brew install)/);
});

test('cosim gives the command too, and runs nothing', async () => {
  const { PATH } = machine({ brew: INSTALLS });
  const { status, stderr } = await cli(['cosim', '-'], { input: '100 end', env: { PATH } });
  expect({ status, log: readFileSync(join(PATH, 'log'), 'utf8') }).toEqual({ status: 2, log: '' });
  expect(stderr).toContain('install it with: brew install icarus-verilog');
});
