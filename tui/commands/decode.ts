import type { Command } from 'commander';

export function decodeCommand(_program: Command): void {}
