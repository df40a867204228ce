import type { Command } from 'commander';
import { InputError, quote } from '../../../model/errors.ts';
import { DEFAULT_SECONDS, DEFAULT_SEED } from '../../../model/verify/compare/comparison.ts';
import { chipOption, examples, parsedOption } from '../options/common.ts';
import { ignoreOption } from '../options/ignore.ts';
import { seedOption } from '../options/seed.ts';
import { addVerilogOptions } from '../options/verilog.ts';
import type { CompareCommandOptions } from './compare-verilog.ts';

const SECONDS_IN: Readonly<Record<string, number>> = { s: 1, m: 60, min: 60, h: 3600 };

export function compareCommand(program: Command): void {
  const command = program
    .command('compare')
    .summary('find out whether your Verilog is the same chip, and in which games it is not')
    .description(
      'Compare your Verilog with one of our chips, by proof, named scenarios and random games. It needs no script. ' +
        'Exit status: 0 for PROVED or NO DIFFERENCE FOUND, 1 for DIFFERS, 2 if they could not be compared.',
    )
    .argument('<path...>', 'your Verilog: files, a folder, or an info.yaml')
    .addOption(chipOption());
  addVerilogOptions(command)
    .addOption(ignoreOption())
    .addOption(
      parsedOption(
        '--time <time>',
        `how long to play random games, such as 30s or 5min (default: ${DEFAULT_SECONDS}s)`,
        parseSeconds,
      ),
    )
    .addOption(seedOption(`chooses the random games (default: ${DEFAULT_SEED})`))
    .option('--no-proof', 'play games only')
    .option('--save <folder>', 'keep a script for each difference there (default: a temporary folder)')
    .option('--json', 'print the result as JSON, scripts included')
    .addHelpText('after', examples('compare my-snake', 'compare src --chip silicon --ignore uio_oe --save found'))
    .action(async (paths: string[], options: CompareCommandOptions) => {
      const { compareVerilog } = await import('./compare-verilog.ts');
      await compareVerilog(paths, options);
    });
}

/** This is the user's time and not the chip's, so a bare number is seconds. */
function parseSeconds(text: string): number {
  const [, number, unit = 's'] = /^(\d{1,6}(?:\.\d+)?) ?(s|m|min|h)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (number === undefined) throw new InputError(`${quote(text)} is not a time to wait; write it as 30s, 5min or 1h`);
  return Number(number) * SECONDS_IN[unit];
}
