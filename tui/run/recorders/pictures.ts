import { Option } from 'commander';
import { CYCLE_NS } from '../../../model/board/clock.ts';
import { SNAKE_TILING } from '../../../model/board/panel.ts';
import type { ChainFollower } from '../../traces/images.ts';
import type { Recorder } from './recorder.ts';

export const pictures: Recorder<{ png?: string; gif?: string }> = {
  options: [
    new Option('--png <file>', 'write the last picture as an image'),
    new Option('--gif <file>', 'write the run as an animation, in true time'),
  ],

  async attach({ board, outputs }, { png, gif }) {
    if (png === undefined && gif === undefined) return undefined;
    const { gifFollower, pngFollower } = await import('../../traces/images.ts');
    const followers: ChainFollower[] = [];
    if (png !== undefined) followers.push(pngFollower(board.chain, SNAKE_TILING, outputs.open('--png', png)));
    if (gif !== undefined) {
      const follower = gifFollower(board.chain, SNAKE_TILING, outputs.open('--gif', gif), 0);
      board.on('latch', (cycle) => follower.latch?.(cycle * CYCLE_NS));
      followers.push(follower);
    }
    return () => {
      for (const follower of followers) follower.finish?.(board.cycle * CYCLE_NS);
    };
  },
};
