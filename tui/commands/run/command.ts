import type { Command } from 'commander';
import { parseTime } from '../../../model/board/time.ts';
import { chipOption, examples, parsedOption } from '../options/common.ts';
import { addVerilogOptions, rtlOption, withScriptApart } from '../options/verilog.ts';
import { addWiringOptions } from '../options/wiring.ts';
import type { RunOptions } from './run-script.ts';

export function runCommand(program: Command): void {
  const command = program
    .command('run')
    .summary('run a script with no viewer')
    .description('Run a script with no viewer, and print the last picture and score. A file of - is standard output.')
    .argument('[script]', 'a .stim file, or - for standard input')
    .addOption(chipOption())
    .addOption(rtlOption())
    .addOption(parsedOption('--until <time>', 'stop at this cycle or time, whatever the script says', parseTime))
    .option('--no-skip', 'evaluate every cycle, idle or not; the result is the same')
    .option('--json', 'print the result as JSON')
    .option('--autopilot', 'let the autopilot press the buttons; with no script or --until, for one game')
    .option('--record <file>', 'write every button press as a script')
    .option('--pins <file>', 'write every change of the output pins')
    .option('--frames <file>', 'write every completed picture')
    .option('--vcd <file>', 'write a waveform of the pins and the game registers')
    .option('--vcd-signals <names>', 'signals and modules for it, with commas; also default, clk and all', addNames)
    .addOption(parsedOption('--vcd-from <time>', 'start the waveform at this cycle or time', parseTime))
    .addOption(parsedOption('--vcd-until <time>', 'end the waveform at this cycle or time', parseTime))
    .option('--vcd-vectors', 'write whole vectors and state names as text, which sigrok 0.5 cannot read')
    .option('--png <file>', 'write the last picture as an image')
    .option('--gif <file>', 'write the run as an animation, in true time')
    .option('--wav <file>', "write the speaker's sound")
    .addHelpText(
      'after',
      examples(
        'run game.stim',
        'run game.stim --chip silicon --until 2s --frames -',
        'run --autopilot --record long.stim',
        'run game.stim --rtl my-snake --vcd game.vcd',
      ),
    )
    .action(async (script: string | undefined, options: RunOptions) => {
      const { runScript } = await import('./run-script.ts');
      await runScript(...withScriptApart(script, options));
    });
  addWiringOptions(addVerilogOptions(command));
}

function addNames(text: string, previous: string[] = []): string[] {
  return [...previous, ...text.split(/[,\s]+/).filter(Boolean)];
}
