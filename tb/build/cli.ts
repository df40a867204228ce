// Bundles the command line for tui/launch.cts, and saves V8's bytecode for what a short run executes.

import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const FOLDER = 'dist/tui';
const BUNDLE = 'bundle.js';
const LAUNCHER = manifest.bin['snake-asic'];

/** The package's dependencies load when first used, except this one, which every start needs. The rest are bundled. */
const EXTERNAL = Object.keys(manifest.dependencies).filter((name) => name !== 'fastest-levenshtein');

/** Commander needs child_process only for commands that are separate programs, and it takes 4 ms to load. */
const commanderWithoutChildren: Plugin = {
  name: 'commander-without-child-process',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: 'omitted' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'omitted' }, () => ({ contents: '' }));
  },
};

function licenceOf(name: string): string {
  const file = readdirSync(`node_modules/${name}`).find((entry) => entry.startsWith('LICENSE'));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
}

// V8 would accept old bytecode for a new bundle of the same length.
for (const file of readdirSync(FOLDER)) if (file.startsWith(BUNDLE)) rmSync(`${FOLDER}/${file}`);

const { metafile } = await build({
  entryPoints: ['tui/main.ts'],
  outfile: `${FOLDER}/${BUNDLE}`,
  bundle: true,
  platform: 'node',
  external: EXTERNAL,
  plugins: [commanderWithoutChildren],
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename', VERSION: JSON.stringify(manifest.version) },
  banner: { js: '(function (require, __filename) {' },
  footer: { js: '})' },
  metafile: true,
  logLevel: 'warning',
});
const bundled = Object.keys(metafile.inputs).flatMap((path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? []);
writeFileSync(`${FOLDER}/${BUNDLE}.LICENSES.txt`, [...new Set(bundled)].map(licenceOf).join('\n'));
chmodSync(LAUNCHER, 0o755);

const saveBytecode = `
  const { script, bytecode } = require('./${LAUNCHER}');
  process.on('exit', () => require('node:fs').writeFileSync(bytecode, script.createCachedData()));`;
const shortRun = ['run', '-', '--chip', 'silicon', '--frames', '-'];
execFileSync(process.execPath, ['--eval', saveBytecode, ...shortRun], { input: '10ms tap up\n1s end\n' });
