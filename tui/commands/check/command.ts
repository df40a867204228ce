import type { Command } from 'commander';
import { MAP_TARGETS, MOST_TIMER_SHIFT } from '../../../model/verify/replay/pin-names.ts';
import type { CheckOptions } from '../../../model/verify/replay/trace-check.ts';
import { chipOption, examples } from '../options/common.ts';
import { countOption } from '../options/count.ts';
import { mapOption } from '../options/pin-map.ts';

export function checkCommand(program: Command): void {
  const pins = MAP_TARGETS.filter((target) => !target.includes('['));
  program
    .command('check')
    .summary("compare another simulator's trace with the model")
    .description(
      'Replay the inputs of a trace into the model, and compare the outputs on every cycle. ' +
        'Exit status: 0 if they agree, 1 if they differ, 2 if they could not be compared.',
    )
    .argument('<trace>', 'a .vcd file, or - for standard input')
    .addOption(chipOption())
    .addOption(mapOption(`the trace's name for a pin, or for one bit of it: ${pins.join(', ')}`, MAP_TARGETS))
    .addOption(
      countOption(
        '--timer-shift <n>',
        "the Verilog's TIMER_SHIFT (default: as in the trace, or 0)",
        'halvings',
        0,
        MOST_TIMER_SHIFT,
      ),
    )
    .addHelpText('after', examples('check tb.vcd', 'check fpga.vcd --chip silicon --map clk=sys_clk KEY=tb.buttons'))
    .action(async (trace: string, options: CheckOptions) => {
      const { checkTrace } = await import('./check-trace.ts');
      await checkTrace(trace, options);
    });
}
