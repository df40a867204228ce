import type { Command } from 'commander';
import { parseTime } from '../../model/formats/time.ts';
import { RECORDERS } from '../run/recorders/index.ts';
import type { RunOptions } from '../run/run-script.ts';
import { chipOption, examples, parsedOption } from './options.ts';

export function runCommand(program: Command): void {
  const command = program
    .command('run')
    .summary('run a script with no viewer')
    .description('Run a script with no viewer, and print the last picture and score. A file of - is standard output.')
    .argument('[script]', 'a .stim file, or - for standard input')
    .addOption(chipOption())
    .addOption(parsedOption('--until <time>', 'stop at this cycle or time, whatever the script says', parseTime))
    .option('--no-skip', 'evaluate every cycle, idle or not; the result is the same')
    .option('--json', 'print the result as JSON')
    .option('--autopilot', 'let the autopilot press the buttons; with no script or --until, for one game')
    .option('--record <file>', 'write every button press as a script')
    .addHelpText(
      'after',
      examples(
        'run game.stim',
        'run game.stim --chip silicon --until 2s --frames -',
        'run --autopilot --record long.stim',
      ),
    )
    .action(async (script: string | undefined, options: RunOptions) => {
      const { runScript } = await import('../run/run-script.ts');
      await runScript(script, options);
    });
  for (const option of RECORDERS.flatMap(({ options }) => options)) command.addOption(option);
}
