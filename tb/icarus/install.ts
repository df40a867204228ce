// Whether Icarus Verilog is on this machine, and how to get it.

import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { InputError } from '../../model/errors.ts';

interface PackageManager {
  readonly program: string;
  readonly steps: readonly string[];
  readonly needsRoot: boolean;
}

const PACKAGE_MANAGERS: readonly PackageManager[] = [
  { program: 'apt-get', steps: ['update', 'install -y iverilog'], needsRoot: true },
  { program: 'dnf', steps: ['install -y iverilog'], needsRoot: true },
  { program: 'pacman', steps: ['-S --noconfirm iverilog'], needsRoot: true },
  { program: 'brew', steps: ['install icarus-verilog'], needsRoot: false },
];

function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => {
    try {
      accessSync(join(folder, program), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

export function hasIcarus(): boolean {
  return isOnPath('iverilog') && isOnPath('vvp');
}

/** The shell command that installs Icarus. With no package manager here, it is the usual one for the system. */
export function installation(): { command: string; canRun: boolean } {
  const found = PACKAGE_MANAGERS.find(({ program }) => isOnPath(program));
  const usual = process.platform === 'darwin' ? 'brew' : 'apt-get';
  const { program, steps, needsRoot } =
    found ?? (PACKAGE_MANAGERS.find(({ program }) => program === usual) as PackageManager);
  const needsSudo = needsRoot && process.getuid?.() !== 0;
  return {
    command: steps.map((step) => `${needsSudo ? 'sudo ' : ''}${program} ${step}`).join(' && '),
    canRun: found !== undefined && (!needsSudo || isOnPath('sudo')),
  };
}

export function missingIcarus(): InputError {
  return new InputError(
    `co-simulation needs Icarus Verilog (iverilog, vvp); install it with: ${installation().command}`,
  );
}
