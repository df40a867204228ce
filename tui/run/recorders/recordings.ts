import { Option } from 'commander';
import { storedPicture } from '../../../model/board/panel.ts';
import { LineBuffer } from '../../../model/formats/line-buffer.ts';
import { frameLine, writePinsLine } from '../../../model/formats/recordings.ts';
import type { Recorder } from './recorder.ts';

export const recordings: Recorder<{ pins?: string; frames?: string }> = {
  options: [
    new Option('--pins <file>', 'write every change of the output pins'),
    new Option('--frames <file>', 'write every completed picture'),
  ],

  async attach({ board, outputs }, { pins, frames }) {
    if (frames !== undefined) {
      const output = outputs.open('--frames', frames);
      board.on('frame', (cycle) => output.write(frameLine(cycle, board.scoreBcd, storedPicture(board.chain))));
    }
    if (pins === undefined) return undefined;
    const output = outputs.open('--pins', pins);
    const lines = new LineBuffer((bytes) => output.write(bytes));
    board.on('pins', (cycle, uo_out, uio_out) => writePinsLine(lines, cycle, uo_out, uio_out));
    return () => lines.flush();
  },
};
