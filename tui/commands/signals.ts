import type { Command } from 'commander';

export function signalsCommand(_program: Command): void {}
