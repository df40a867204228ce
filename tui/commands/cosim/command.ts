import type { Command } from 'commander';
import { parseTime } from '../../../model/board/time.ts';
import { InputError } from '../../../model/errors.ts';
import { chipOption, examples, parsedOption } from '../options/common.ts';
import { ignoreOption } from '../options/ignore.ts';
import { timerShiftOption } from '../options/timer-shift.ts';
import { addVerilogOptions, rtlOption, withScriptApart } from '../options/verilog.ts';
import type { CosimCommandOptions } from './cosim-script.ts';

export function cosimCommand(program: Command): void {
  const command = program
    .command('cosim')
    .summary('run a script on the Verilog and the model, and compare')
    .description(
      'Run a script on the Verilog in Icarus and on the model, and compare them on every cycle: ' +
        "the package's Verilog in every register, and your own at its output pins. " +
        'Exit status: 0 if they agree, 1 if they differ, 2 if they could not be compared.',
    )
    .usage('[options] <script>')
    .argument('[script]', 'a .stim file, or - for standard input')
    .addOption(chipOption())
    .addOption(rtlOption());
  addVerilogOptions(command)
    .addOption(ignoreOption())
    .addOption(timerShiftOption('halve the game timer this many times on both sides, to reach timed moves sooner'))
    .addOption(parsedOption('--until <time>', 'stop at this cycle or time, whatever the script says', parseTime))
    .option('--vcd <file>', "keep Icarus's trace, with every wire in it; - is standard output")
    .addHelpText('after', examples('cosim game.stim --until 10ms', 'cosim game.stim --rtl my-project --ignore uio_oe'))
    .action(async (typed: string | undefined, typedOptions: CosimCommandOptions) => {
      const [script, options] = withScriptApart(typed, typedOptions);
      if (script === undefined)
        throw new InputError('there is nothing to run; give a script, as in "snake-asic cosim game.stim"');
      const { cosimScript } = await import('./cosim-script.ts');
      await cosimScript(script, options);
    });
}
