// Writes the playground and Yosys to dist/site/ as plain files for any file server.

import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { yosysFiles } from '../../tui/host/yosys-files.ts';

const SITE = 'dist/site';

rmSync(SITE, { recursive: true, force: true });
cpSync('dist/page/playground', SITE, { recursive: true });
for (const [name, path] of yosysFiles().paths) cpSync(path, join(SITE, name));
console.log(`The site is in ${SITE}/. To try it, run "npm start -- serve" and open /playground/.`);
