// The outputs of `run` that follow the pins. Each function returns what is left to do once the run is over.

import type { Board } from '../../../model/board/board.ts';
import { Chain } from '../../../model/board/chain.ts';
import { CLOCK_HZ, CYCLE_NS } from '../../../model/board/clock.ts';
import { endsRefresh, storedPicture } from '../../../model/board/panel.ts';
import { SPEAKER_BIT } from '../../../model/board/socket.ts';
import { SNAKE_MODULES } from '../../../model/board/wiring.ts';
import { InputError } from '../../../model/errors.ts';
import { LineBuffer } from '../../../model/formats/line-buffer.ts';
import { frameLine, writePinsLine } from '../../../model/formats/text-records.ts';
import { LONGEST_WAV_HOURS, WavSampler, wavHeader } from '../../../model/formats/wav.ts';
import type { Output, Outputs } from '../../host/outputs.ts';

export type Finish = () => void;

export interface PanelFiles {
  readonly frames?: string;
  readonly png?: string;
  readonly gif?: string;
}

export function writePins(board: Board, output: Output): Finish {
  const lines = new LineBuffer((bytes) => output.write(bytes));
  board.on('pins', (cycle, uo_out, uio_out) => writePinsLine(lines, cycle, uo_out, uio_out));
  return () => lines.flush();
}

/** These follow a panel of their own, so the simulator need not stop at each latch. */
export async function writePanel(board: Board, outputs: Outputs, paths: PanelFiles): Promise<Finish> {
  const chain = new Chain(SNAKE_MODULES);
  const [frames, png, gif] = (['frames', 'png', 'gif'] as const).map((name) =>
    paths[name] === undefined ? undefined : outputs.open(`--${name}`, paths[name]),
  );
  const images =
    (png ?? gif) && (await import('../../host/picture-files.ts')).imageFiles(chain, board.wiring, { png, gif }, 0);
  board.on('pins', (cycle, uo_out) => {
    if (!chain.drive(uo_out)) return;
    if (endsRefresh(chain)) frames?.write(frameLine(cycle, board.scoreBcd, storedPicture(chain, board.wiring)));
    images?.latch(cycle * CYCLE_NS);
  });
  return () => images?.finish(board.cycle * CYCLE_NS);
}

/** The run stops at cycle `end`, or earlier. */
export function writeSound(board: Board, outputs: Outputs, path: string, end: number): Finish {
  if (!board.chip.hasSpeaker) {
    throw new InputError(`--wav: the ${board.chip.name} chip has no speaker; use --chip arcade`);
  }
  if (end > LONGEST_WAV_HOURS * 3600 * CLOCK_HZ) {
    throw new InputError(`--wav: a WAV file holds at most ${LONGEST_WAV_HOURS} hours; stop sooner with --until`);
  }
  const output = outputs.open('--wav', path);
  output.write(wavHeader(end));
  const sampler = new WavSampler((bytes) => output.write(bytes));
  board.on('pins', (cycle, uo_out) => sampler.drive(cycle, (uo_out >> SPEAKER_BIT) & 1));
  return () => {
    sampler.close(board.cycle);
    // The autopilot may finish early. A pipe keeps the longer length, as readers of streamed WAVs expect.
    output.overwrite(0, wavHeader(board.cycle));
  };
}
