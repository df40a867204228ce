// `run --vcd`.

import { CLOCK_HZ } from '../../../model/board/clock.ts';
import { formatTime } from '../../../model/board/time.ts';
import { InputError } from '../../../model/errors.ts';
import { selectSignals } from '../../../model/formats/vcd/selection.ts';
import { VcdWriter } from '../../../model/formats/vcd/writer.ts';
import type { Outputs } from '../../host/outputs.ts';
import type { Driver } from './driver.ts';
import type { Finish } from './pin-outputs.ts';

export interface WaveformOptions {
  readonly vcd?: string;
  readonly vcdSignals?: readonly string[];
  readonly vcdFrom?: number;
  readonly vcdUntil?: number;
  readonly vcdVectors?: boolean;
}

/** The clock alone takes a quarter of a gigabyte a second. */
const LONGEST_WITH_CLOCK = 60 * CLOCK_HZ;

/** The run stops at cycle `end`, or earlier. */
export function writeWaveform(driver: Driver, outputs: Outputs, options: WaveformOptions, end: number): Finish {
  const { board } = driver;
  const { vcd, vcdSignals, vcdFrom, vcdUntil, vcdVectors } = options;
  if (vcd === undefined) throw new InputError('the --vcd-… options need a waveform to shape; add --vcd FILE');
  if (vcdSignals?.length === 0) throw new InputError('--vcd-signals is empty; name a signal, or use default or all');
  const selection = selectSignals(board.chip, vcdSignals);
  const [from, until] = [vcdFrom ?? 0, Math.min(vcdUntil ?? end, end)];
  if (from > 0 && from >= until) throw startsTooLate(until);
  if (selection.hasClock && until - from > LONGEST_WITH_CLOCK) {
    const limit = formatTime(LONGEST_WITH_CLOCK);
    throw new InputError(`a waveform with the clock may span ${limit}; narrow it with --vcd-from and --vcd-until`);
  }

  const output = outputs.open('--vcd', vcd);
  let writer: VcdWriter | undefined;
  driver.at(from, () => {
    writer = new VcdWriter(board, { ...selection, asVectors: vcdVectors }, (bytes) => output.write(bytes));
  });
  let isClosed = false;
  const close = (): void => {
    if (!writer) throw startsTooLate(board.cycle);
    if (!isClosed) writer.close();
    isClosed = true;
  };
  driver.at(until, close);
  return close;
}

function startsTooLate(end: number): InputError {
  return new InputError(`--vcd-from is not before the waveform's end, at ${formatTime(end)}; use an earlier time`);
}
