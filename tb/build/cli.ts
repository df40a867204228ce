// Bundles the command line, so that it starts from one file. Packages stay outside, as package.json's dependencies.

import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

buildSync({
  entryPoints: { 'snake-asic': 'tui/main.ts' },
  outdir: 'dist/bin',
  bundle: true,
  platform: 'node',
  format: 'esm',
  splitting: true,
  packages: 'external',
  define: { VERSION: JSON.stringify(version) },
  logLevel: 'warning',
});
