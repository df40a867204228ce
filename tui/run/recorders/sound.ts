import { Option } from 'commander';
import { SPEAKER_BIT } from '../../../model/board/chips.ts';
import { CLOCK_HZ } from '../../../model/board/clock.ts';
import { InputError } from '../../../model/errors.ts';
import type { Recorder } from './recorder.ts';

export const sound: Recorder<{ wav?: string }> = {
  options: [new Option('--wav <file>', "write the arcade chip's sound")],

  async attach({ board, end, outputs }, { wav }) {
    if (wav === undefined) return;
    const { LONGEST_WAV_HOURS, WavSampler, wavHeader } = await import('../../../model/formats/wav.ts');
    if (!board.chip.hasSpeaker) {
      throw new InputError(`--wav: the ${board.chip.name} chip has no speaker; use --chip arcade`);
    }
    if (end > LONGEST_WAV_HOURS * 3600 * CLOCK_HZ) {
      throw new InputError(`--wav: a WAV file holds at most ${LONGEST_WAV_HOURS} hours; stop sooner with --until`);
    }
    const output = outputs.open('--wav', wav);
    output.write(wavHeader(end));
    const sampler = new WavSampler((bytes) => output.write(bytes));
    board.on('pins', (cycle, uo_out) => sampler.drive(cycle, (uo_out >> SPEAKER_BIT) & 1));
    return () => {
      sampler.close(board.cycle);
      // The autopilot may finish early. A pipe keeps the longer length, as readers of streamed WAVs expect.
      output.overwrite(0, wavHeader(board.cycle));
    };
  },
};
