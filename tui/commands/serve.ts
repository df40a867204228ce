import type { Command } from 'commander';
import { InputError, quote } from '../../model/errors.ts';
import type { ServeOptions } from '../server/server.ts';
import { chipOption, examples, parsedOption } from './options/common.ts';
import { addWatchedVerilogOptions } from './options/watched-verilog.ts';
import { addWiringOptions } from './options/wiring.ts';

export function serveCommand(program: Command): void {
  const host = parsedOption('--host <address>', 'listen here; off loopback, clients need a token', parseHost);
  const command = program
    .command('serve')
    .summary('serve the board to browsers, terminals and bots')
    .description('Run one board, and serve a page and a WebSocket for it, both at /.')
    .addOption(chipOption());
  addWiringOptions(addWatchedVerilogOptions(command))
    .addOption(parsedOption('--port <number>', 'listen on this port; 0 takes any free one', parsePort).default(7219))
    .addOption(host.default('127.0.0.1'))
    .addHelpText('after', examples('serve', 'serve --chip silicon --port 8080', 'serve --rtl my-snake'))
    .action(async (options: ServeOptions) => {
      const { serve } = await import('../server/server.ts');
      await serve(options);
    });
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InputError(`${quote(text)} is not a port; use a number from 0 to 65535`);
}

/** Node takes an empty host for every address, which an unset shell variable must not bring about. */
function parseHost(text: string): string {
  if (text.trim() === '') throw new InputError('the address is empty; use 0.0.0.0 to listen on every address');
  return text.replace(/^\[|\]$/g, '');
}
