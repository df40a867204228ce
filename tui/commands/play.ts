import type { Command } from 'commander';

export function playCommand(_program: Command): void {}
