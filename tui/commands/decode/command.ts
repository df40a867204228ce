import type { Command } from 'commander';
import { LONGEST_CHAIN, MATRIX_LAYOUT_NAMES } from '../../../model/board/wiring.ts';
import { BUS_PINS } from '../../../model/decode/levels.ts';
import { InputError, quote } from '../../../model/errors.ts';
import { examples, parsedOption } from '../options/common.ts';
import { countOption } from '../options/count.ts';
import { mapOption } from '../options/pin-map.ts';
import { TRACE_HELP } from '../options/trace.ts';
import { addWiringOptions } from '../options/wiring.ts';
import type { DecodeOptions } from './decode-trace.ts';

/** `--words` and `--frames` with no file are `true`. */
type TypedOptions = Omit<DecodeOptions, 'words' | 'frames'> & { words?: string | true; frames?: string | true };

/** In `decode --words a.vcd`, what the option took for its file can only be the trace. */
function resolveFiles(path: string | undefined, options: TypedOptions): [trace: string, options: DecodeOptions] {
  const files = [options.words, options.frames];
  const named = files.filter((file) => typeof file === 'string');
  const trace = path ?? (named.length === 1 ? named[0] : undefined);
  if (trace === undefined)
    throw new InputError('there is no trace to decode; give one, as in "snake-asic decode a.vcd"');
  const [words, frames] = files.map((file) => (file === true || (file && path === undefined) ? '-' : file));
  return [trace, { ...options, words, frames }];
}

function parseByte(text: string): number {
  if (/^(0x)?[\da-f]{1,2}$/i.test(text)) return Number.parseInt(text, 16);
  throw new InputError(`${quote(text)} is not a byte in hexadecimal; use ff for all digits, or 00 for none`);
}

export function decodeCommand(program: Command): void {
  const command = program
    .command('decode')
    .summary('show what a MAX7219 chain displays under a trace')
    .description(
      'Show what a MAX7219 chain displays under a trace or a capture, and report bad frames and timing. ' +
        'A file of - is standard output.',
    )
    .usage('[options] <trace>')
    .argument('[trace]', TRACE_HELP)
    .addOption(mapOption('the signals of din, clk and cs (default: from their names, or from how they move)', BUS_PINS))
    .addOption(
      countOption('--chain <n>', 'the number of modules (default: from the frames)', 'modules', 1, LONGEST_CHAIN),
    );
  addWiringOptions(command, [...MATRIX_LAYOUT_NAMES, 'digits'])
    .option('--awake', 'start awake, with all digits scanned (default: if the trace has no set-up)')
    .option('--no-awake', 'start as at power-up, even if the trace has no set-up')
    .addOption(
      parsedOption('--decode-mode <hex>', 'the digits that start in Code B: ff for all, 00 for none', parseByte),
    )
    .option('--history', 'print every picture with its time, and not only the last')
    .option('--words [file]', "print or write each module's word at every rise of CS")
    .option('--frames [file]', 'print or write every completed picture')
    .option('--png <file>', 'write the last picture as an image')
    .option('--gif <file>', 'write the pictures as an animation, in true time')
    .addHelpText(
      'after',
      examples(
        'decode game.vcd --gif game.gif',
        'decode capture.sr --layout fc16',
        'decode digital.csv --map din=D0 clk=D1 cs=D2 --words',
      ),
    )
    .action(async (path: string | undefined, options: TypedOptions) => {
      const { decodeTrace } = await import('./decode-trace.ts');
      await decodeTrace(...resolveFiles(path, options));
    });
}
