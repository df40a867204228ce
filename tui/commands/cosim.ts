import type { Command } from 'commander';

export function cosimCommand(_program: Command): void {}
