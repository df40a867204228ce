// Bundles the command line, so that it starts from one file. Packages stay outside, as package.json's dependencies.

import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist/bin', { recursive: true, force: true });
buildSync({
  entryPoints: { 'snake-asic': 'tui/main.ts', 'reader-worker': 'tui/host/reader-worker.ts' },
  outdir: 'dist/bin',
  bundle: true,
  platform: 'node',
  format: 'esm',
  splitting: true,
  packages: 'external',
  define: { VERSION: JSON.stringify(version) },
  logLevel: 'warning',
});

// The names of the chunks that the reader imports are digests too, so this changes with any of its code.
writeFileSync(
  'dist/bin/reader.sha256',
  createHash('sha256').update(readFileSync('dist/bin/reader-worker.js')).update(version).digest('hex'),
);
