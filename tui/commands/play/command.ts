import type { Command } from 'commander';
import { parseTime } from '../../../model/board/time.ts';
import { InputError, quote, suggest } from '../../../model/errors.ts';
import type { Speed } from '../../../model/session/protocol.ts';
import { GREATEST_SPEED, LEAST_SPEED } from '../../../model/session/protocol-constants.ts';
import { chipOption, examples, parsedOption } from '../options/common.ts';
import { addWatchedVerilogOptions } from '../options/watched-verilog.ts';
import { addWiringOptions, WIRING_OPTION_NAMES } from '../options/wiring.ts';
import type { PlayOptions } from './play.ts';

export function playCommand(program: Command): void {
  const connect = parsedOption('--connect <url>', 'play on the board of "snake-asic serve"', parseAddress);
  const command = program
    .command('play', { isDefault: true })
    .summary('play in the terminal, or stop the chip and look inside (the default)')
    .description('Play in the terminal, or stop the chip and look inside. In the viewer, ? lists the keys.')
    .addOption(chipOption());
  addWiringOptions(addWatchedVerilogOptions(command))
    .option('--script <file>', 'take the buttons from a .stim file, until you press one')
    .addOption(parsedOption('--at <time>', 'start with the clock stopped at this cycle or time', parseTime))
    .option('--record <file>', 'write the game as a .stim file')
    .option('--autopilot', 'let the computer work the buttons')
    .addOption(parsedOption('--speed <x>', 'a multiple of real time, or max (default: 1)', parseSpeed))
    .option('--key-repeat', 'let a held key press its button again and again')
    .option('--ascii', 'draw with ASCII characters only')
    .addOption(
      connect.conflicts(['chip', 'script', 'at', 'record', 'autopilot', 'speed', 'rtl', ...WIRING_OPTION_NAMES]),
    )
    .addHelpText('after', examples('play --record game.stim', 'play --rtl my-snake', 'play --connect localhost:7219'))
    // As the default command it is also given any mistyped one.
    .allowExcessArguments()
    .action(async (options: PlayOptions, { args }: Command) => {
      if (args.length > 0) throw strayWord(args[0], program);
      const { play } = await import('./play.ts');
      await play(options);
    });
}

function strayWord(word: string, program: Command): InputError {
  if (/\.s?v$|\.ya?ml$|\//.test(word) && !word.endsWith('.stim'))
    return new InputError(`${quote(word)} is not a command; to play your own Verilog, put "--rtl" before it`);
  if (word.endsWith('.stim'))
    return new InputError(`${quote(word)} is not a command; put "run" or "--script" before it`);
  const names = program.commands.map((command) => command.name());
  return new InputError(`${quote(word)} is not a command or an option; ${suggest(word, names)}`);
}

function parseSpeed(text: string): Speed {
  if (text.toLowerCase() === 'max') return 'max';
  const speed = Number(text.replace(/[x×]$/i, ''));
  if (speed >= LEAST_SPEED && speed <= GREATEST_SPEED) return speed;
  throw new InputError(
    `${quote(text)} is not a speed; use max, or a number from ${LEAST_SPEED} to ${GREATEST_SPEED} such as 0.5`,
  );
}

function parseAddress(text: string): URL {
  const address = text.includes('://') ? text.replace(/^http/i, 'ws') : `ws://${text}`;
  if (/^wss?:/i.test(address) && URL.canParse(address)) return new URL(address.split('#')[0]);
  throw new InputError(`${quote(text)} is not a server's address; use the one that "snake-asic serve" prints`);
}
