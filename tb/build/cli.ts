// Bundles the command line. Packages stay outside, as package.json's dependencies.

import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build, type Plugin } from 'esbuild';

const { version, bin } = JSON.parse(readFileSync('package.json', 'utf8'));

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  packages: 'external',
  define: { VERSION: JSON.stringify(version) },
  logLevel: 'warning',
};

/** Each command imports its work only when it runs, so the others' can be left out. */
function onlyCommand(name: string): Plugin {
  const otherCommand = new RegExp(`commands[\\\\/](?!${name}[\\\\/])`);
  return {
    name: 'only one command',
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\./ }, ({ kind, importer }) =>
        kind === 'dynamic-import' && otherCommand.test(importer) ? { external: true } : undefined,
      ),
  };
}

rmSync('dist/bin', { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: { main: 'tui/main.ts', 'reader-worker': 'tui/host/reader-worker.ts' },
    outdir: 'dist/bin',
    format: 'esm',
    splitting: true,
  }),
  // tui/bin.cjs names these too.
  ...['run', 'cosim'].map((name) =>
    build({
      ...common,
      entryPoints: ['tui/main.ts'],
      outfile: `dist/bin/${name}.cjs`,
      define: { ...common.define, 'import.meta.url': '__filename' },
      supported: { 'dynamic-import': false },
      minifyWhitespace: true,
      plugins: [onlyCommand(name)],
    }),
  ),
]);
copyFileSync('tui/bin.cjs', bin['snake-asic']);
chmodSync(bin['snake-asic'], 0o755);

// The names of the chunks that the reader imports are digests too, so this changes with any of its code.
const reader = createHash('sha256').update(readFileSync('dist/bin/reader-worker.js')).update(version);
writeFileSync('dist/bin/reader.sha256', reader.digest('hex'));
