// The command line. Exit status: 0 fine, 1 a mismatch was found, 2 bad usage, bad input or a missing tool.

import { Command, CommanderError } from 'commander';
import { InputError, printable } from '../model/errors.ts';
import { checkCommand } from './commands/check/command.ts';
import { compareCommand } from './commands/compare/command.ts';
import { cosimCommand } from './commands/cosim/command.ts';
import { decodeCommand } from './commands/decode/command.ts';
import { newCommand } from './commands/new/command.ts';
import { examples } from './commands/options/common.ts';
import { playCommand } from './commands/play/command.ts';
import { runCommand } from './commands/run/command.ts';
import { serveCommand } from './commands/serve.ts';
import { signalsCommand } from './commands/signals/command.ts';
import { ReaderGone } from './host/outputs.ts';

/** The build fills it in from package.json. */
declare const VERSION: string;

const program = new Command('snake-asic')
  .description('A cycle-exact model of a Tiny Tapeout chip that plays Snake on a 16×16 LED panel.')
  .version(VERSION)
  .addHelpText('after', examples('--chip arcade', 'run --autopilot --gif game.gif', 'help cosim'))
  .exitOverride()
  .configureOutput({
    // Unlike standard output itself, the console does not mind a reader that goes away, as `head` does.
    writeOut: (text) => console.log(text.replace(/\n$/, '')),
    outputError(message, write) {
      const cause = printable(
        message
          .replace(/^error: /, '')
          .trim()
          .replaceAll('\n', ' '),
      );
      write(`snake-asic: ${cause} (--help lists what is accepted)\n`);
    },
  });

// Each of these only declares its command, and imports what does the work when it runs: start-up stays short.
playCommand(program);
runCommand(program);
newCommand(program);
compareCommand(program);
cosimCommand(program);
checkCommand(program);
decodeCommand(program);
signalsCommand(program);
serveCommand(program);

function report(error: unknown): void {
  if (error instanceof ReaderGone) return;
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = 2;
  if (error instanceof InputError) console.error(`snake-asic: ${error.message}`);
  else if (!(error instanceof CommanderError)) console.error(error);
}

program.parseAsync().catch(report);
