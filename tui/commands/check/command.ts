import type { Command } from 'commander';
import { MAP_TARGETS } from '../../../model/verify/replay/pin-names.ts';
import { chipOption, examples } from '../options/common.ts';
import { ignoreOption } from '../options/ignore.ts';
import { mapOption } from '../options/pin-map.ts';
import { timerShiftOption } from '../options/timer-shift.ts';
import { TRACE_HELP } from '../options/trace.ts';
import type { CheckCommandOptions } from './check-trace.ts';

export function checkCommand(program: Command): void {
  const pins = MAP_TARGETS.filter((target) => !target.includes('['));
  program
    .command('check')
    .summary("compare another simulator's trace with the model")
    .description(
      'Replay the inputs of a trace into the model, and compare the outputs on every cycle. ' +
        'Exit status: 0 if they agree, 1 if they differ, 2 if they could not be compared.',
    )
    .argument('<trace>', TRACE_HELP)
    .addOption(chipOption())
    .addOption(mapOption(`the trace's name for a pin, or for one bit of it: ${pins.join(', ')}`, MAP_TARGETS))
    .addOption(ignoreOption())
    .addOption(timerShiftOption("the Verilog's TIMER_SHIFT (default: as in the trace, or 0)"))
    .option('--fc16', 'the arcade chip was built with FC16 = 1')
    .option(
      '--record <file>',
      "write the trace's presses as a script, to replay with play --script; - is standard output",
    )
    .addHelpText(
      'after',
      examples(
        'check tb.vcd',
        'check tb.fst --record game.stim',
        'check fpga.vcd --chip silicon --map clk=sys_clk KEY=tb.buttons',
      ),
    )
    .action(async (trace: string, options: CheckCommandOptions) => {
      const { checkTrace } = await import('./check-trace.ts');
      await checkTrace(trace, options);
    });
}
