// Runs before `npm test`, which never skips co-simulation: installs Icarus Verilog if it is missing, or fails.

import { spawnSync } from 'node:child_process';
import { hasIcarus, installation, missingIcarus } from '../icarus/install.ts';

if (!hasIcarus()) {
  const { command, canRun } = installation();
  if (canRun) {
    console.log(`The tests need Icarus Verilog. Installing it with: ${command}`);
    spawnSync(command, { shell: true, stdio: 'inherit' });
  }
  if (!hasIcarus()) {
    console.error(missingIcarus().message);
    process.exitCode = 2;
  }
}
