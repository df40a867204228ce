import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, cli, execute, ROOT, scratch } from '../support/cli.ts';
import { blocksOf, runConsoleBlocks } from '../support/docs.ts';

const MANUAL = readdirSync(join(ROOT, 'docs')).filter((file) => file.endsWith('.md'));
const PAGES = ['README.md', ...MANUAL.map((file) => `docs/${file}`)];

// The architecture page's example rebuilds a checkout, so it runs with the long tests.
const WITH_COMMANDS = PAGES.filter(
  (page) => page !== 'docs/architecture.md' && blocksOf(page).some(({ language }) => language === 'console'),
);

test.for(WITH_COMMANDS)('the commands in %s print what it says', async (page) => {
  const cwd = scratch();
  for (const folder of ['docs/examples', 'rtl']) cpSync(join(ROOT, folder), join(cwd, folder), { recursive: true });
  await runConsoleBlocks(page, cwd, BIN);
});

const PROGRAMS = PAGES.flatMap((page) =>
  blocksOf(page).flatMap(({ body }, n, blocks) =>
    body.includes("from 'snake-asic'") ? [[page, body, blocks[n + 1].body]] : [],
  ),
);

test.for(PROGRAMS)('program %$, in %s, prints what the block after it says', async ([, program, expected]) => {
  const cwd = scratch({ 'example.mjs': program });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/snake-asic'));
  expect(await execute(process.execPath, ['example.mjs'], { cwd })).toMatchObject({ stdout: expected, stderr: '' });
});

test.for(PAGES)('the links in %s lead somewhere', (page) => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const [link, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const target = file ? join(dirname(page), file) : page;
    expect(existsSync(join(ROOT, target)), link).toBe(true);
    if (anchor) expect(anchorsOf(target), link).toContain(anchor);
  }
});

test.for(['', 'play', 'new', 'run', 'cosim', 'check', 'decode', 'signals', 'serve'])(
  '%s --help has an example',
  async (command) => {
    const { status, stdout } = await cli([command, '--help'].filter(Boolean));
    expect(status).toBe(0);
    expect(stdout).toMatch(/Examples?:\n {2}snake-asic/);
  },
);
