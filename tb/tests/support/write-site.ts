// The browser tests run on the files that `npm run site` writes.

import { execFileSync } from 'node:child_process';

export default function writeSite() {
  execFileSync(process.execPath, ['dist/tb/build/site.js']);
}
