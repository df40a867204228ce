import { Option } from 'commander';
import { CLOCK_HZ } from '../../../model/board/clock.ts';
import { InputError } from '../../../model/errors.ts';
import { formatTime, parseTime } from '../../../model/formats/time.ts';
import type { VcdWriter } from '../../../model/formats/vcd/writer.ts';
import { parsedOption } from '../../commands/options.ts';
import type { Recorder } from './recorder.ts';

interface WaveformOptions {
  readonly vcd?: string;
  readonly vcdSignals?: readonly string[];
  readonly vcdFrom?: number;
  readonly vcdUntil?: number;
  readonly vcdVectors?: boolean;
}

/** The clock alone takes a quarter of a gigabyte a second. */
const LONGEST_WITH_CLOCK = 60 * CLOCK_HZ;

export const waveform: Recorder<WaveformOptions> = {
  options: [
    new Option('--vcd <file>', 'write a waveform of the pins and the game registers'),
    new Option('--vcd-signals <names>', 'signals and modules for it, with commas; also default, clk and all').argParser(
      (text, previous: string[] = []) => [...previous, ...text.split(/[,\s]+/).filter(Boolean)],
    ),
    parsedOption('--vcd-from <time>', 'start the waveform at this cycle or time', parseTime),
    parsedOption('--vcd-until <time>', 'end the waveform at this cycle or time', parseTime),
    new Option('--vcd-vectors', 'write whole vectors and state names as text, which sigrok 0.5 cannot read'),
  ],

  async attach({ board, end, outputs, at }, { vcd, vcdSignals, vcdFrom, vcdUntil, vcdVectors }) {
    if (vcd === undefined) {
      if ((vcdSignals ?? vcdFrom ?? vcdUntil ?? vcdVectors) === undefined) return undefined;
      throw new InputError('the --vcd-… options need a waveform to shape; add --vcd FILE');
    }
    if (vcdSignals?.length === 0) throw new InputError('--vcd-signals is empty; name a signal, or use default or all');
    const { selectSignals } = await import('../../../model/formats/vcd/selection.ts');
    const { VcdWriter } = await import('../../../model/formats/vcd/writer.ts');
    const selection = selectSignals(board.chip, vcdSignals);
    const [from, until] = [vcdFrom ?? 0, Math.min(vcdUntil ?? end, end)];
    if (from > 0 && from >= until) throw startsTooLate(until);
    if (selection.hasClock && until - from > LONGEST_WITH_CLOCK) {
      const limit = formatTime(LONGEST_WITH_CLOCK);
      throw new InputError(`a waveform with the clock may span ${limit}; narrow it with --vcd-from and --vcd-until`);
    }

    const output = outputs.open('--vcd', vcd);
    let writer: VcdWriter | undefined;
    at(from, () => {
      writer = new VcdWriter(board.simulator, { ...selection, asVectors: vcdVectors }, (bytes) => output.write(bytes));
    });
    let isClosed = false;
    const close = (): void => {
      if (!writer) throw startsTooLate(board.cycle);
      if (!isClosed) writer.close();
      isClosed = true;
    };
    at(until, close);
    return close;
  },
};

function startsTooLate(end: number): InputError {
  return new InputError(`--vcd-from is not before the waveform's end, at ${formatTime(end)}; use an earlier time`);
}
