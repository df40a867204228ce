import { Option } from 'commander';
import { storedPicture } from '../../../model/board/panel.ts';
import { frameLine, pinsLine } from '../../../model/formats/recordings.ts';
import type { Recorder } from './recorder.ts';

export const recordings: Recorder<{ pins?: string; frames?: string }> = {
  options: [
    new Option('--pins <file>', 'write every change of the output pins'),
    new Option('--frames <file>', 'write every completed picture'),
  ],

  async attach({ board, outputs }, { pins, frames }) {
    if (pins !== undefined) {
      const output = outputs.open('--pins', pins);
      board.on('pins', (cycle, uo_out, uio_out) => output.write(pinsLine(cycle, uo_out, uio_out)));
    }
    if (frames !== undefined) {
      const output = outputs.open('--frames', frames);
      board.on('frame', (cycle) => output.write(frameLine(cycle, board.scoreBcd, storedPicture(board.chain))));
    }
  },
};
