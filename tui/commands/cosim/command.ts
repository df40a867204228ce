import type { Command } from 'commander';
import { parseTime } from '../../../model/board/time.ts';
import { chipOption, examples, parsedOption } from '../options/common.ts';
import type { CosimCommandOptions } from './cosim-script.ts';

export function cosimCommand(program: Command): void {
  program
    .command('cosim')
    .summary('run a script on the Verilog and the model, and compare')
    .description(
      'Run a script on the Verilog in Icarus and on the model, and compare every register on every cycle. ' +
        'Exit status: 0 if they agree, 1 if they differ, 2 if they could not be compared.',
    )
    .argument('<script>', 'a .stim file, or - for standard input')
    .addOption(chipOption())
    .option(
      '--rtl <path...>',
      'after the script: your own Verilog files or folders, compared at the pins of tt_um_snake',
    )
    .addOption(parsedOption('--until <time>', 'stop at this cycle or time, whatever the script says', parseTime))
    .option('--vcd <file>', "keep Icarus's trace, with every wire in it; - is standard output")
    .addHelpText('after', examples('cosim game.stim --until 10ms', 'cosim game.stim --chip silicon --rtl src cells.v'))
    .action(async (script: string, options: CosimCommandOptions) => {
      const { cosimScript } = await import('./cosim-script.ts');
      await cosimScript(script, options);
    });
}
