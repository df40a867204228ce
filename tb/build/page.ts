// Bundles the page's three files. The server joins them into one.

import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['index.html', 'style.css', 'main.ts'].map((file) => `tui/page/${file}`),
  outdir: 'dist/page',
  loader: { '.html': 'copy' },
  bundle: true,
  minify: true,
  target: 'es2022',
  logLevel: 'warning',
});
