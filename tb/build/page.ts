// Bundles the page twice: for the server's shared board, and as the playground, which has a board of its own.

import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { CHIP_NAMES } from '../../model/game/chips.ts';
import { starterSources } from '../../model/verilog/starter/files.ts';
import { projectOfChip } from '../../tui/host/verilog-project.ts';
import { yosysFiles } from '../../tui/host/yosys-files.ts';

/** CodeMirror writes its own style sheet into the page. */
const PLAYGROUND_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  'img-src data:',
  "base-uri 'none'",
].join('; ');

const yosys = yosysFiles();
const wasmFiles = [...yosys.paths.values()].filter((path) => path.endsWith('.wasm'));
const originals = await Promise.all(CHIP_NAMES.map(async (chip) => [chip, starterSources(await projectOfChip(chip))]));

/** Yosys stays as its package has it, beside the playground, so that our own package need not hold a copy. */
const yosysBeside: Plugin = {
  name: 'yosys beside',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^@yowasp\/yosys$/ }, () => ({ path: `./${yosys.folder}/bundle.js`, external: true })),
};

const common: BuildOptions = { bundle: true, minify: true, format: 'esm', target: 'es2022', logLevel: 'warning' };
const playground: BuildOptions = {
  ...common,
  outdir: 'dist/page/playground',
  splitting: true,
  plugins: [yosysBeside],
  define: { YOSYS_BYTES: String(wasmFiles.reduce((sum, path) => sum + statSync(path).size, 0)) },
};
const style = 'tui/page/styles/style.css';

rmSync('dist/page', { recursive: true, force: true });
await Promise.all([
  build({ ...common, outdir: 'dist/page', entryPoints: { main: 'tui/page/served.ts', style } }),
  build({
    ...playground,
    entryPoints: { main: 'tui/page/playground.ts', style },
    define: { ORIGINALS: JSON.stringify(Object.fromEntries(originals)) },
  }),
  build({ ...playground, entryPoints: { 'board-worker': 'tui/page/workers/board-worker.ts' }, splitting: false }),
  build({ ...playground, entryPoints: { 'verilog-worker': 'tui/page/workers/verilog-worker.ts' } }),
]);

const html = readFileSync('tui/page/index.html', 'utf8');
const policy = `<meta http-equiv="Content-Security-Policy" content="${PLAYGROUND_POLICY}">`;
writeFileSync('dist/page/index.html', html);
writeFileSync('dist/page/playground/index.html', html.replace('<title>', `${policy}\n    <title>`));
