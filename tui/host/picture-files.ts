// `--png` and `--gif`, for any command that drives a chain.

import type { Chain } from '../../model/board/chain.ts';
import type { Wiring } from '../../model/board/wiring.ts';
import { geometryOf } from '../../model/formats/pictures/geometry.ts';
import { GifWriter } from '../../model/formats/pictures/gif.ts';
import { encodePng } from '../../model/formats/pictures/png.ts';
import { VisiblePictures } from '../../model/formats/pictures/visible-pictures.ts';
import type { Output } from './outputs.ts';

/** Times are in nanoseconds. */
export interface ImageFiles {
  /** The chain has just latched. */
  latch(time: number): void;
  finish(time: number): void;
}

export function imageFiles(
  chain: Chain,
  wiring: Wiring,
  { png, gif }: { png?: Output; gif?: Output },
  start: number,
): ImageFiles {
  const geometry = geometryOf(wiring);
  const animation = gif && new GifWriter(chain.modules.length, geometry, start, (bytes) => gif.write(bytes));
  const pictures = animation && new VisiblePictures(chain, (time, shown) => animation.show(time, shown));
  return {
    latch: (time) => pictures?.latch(time),
    finish(time) {
      png?.write(encodePng(chain, geometry));
      pictures?.flush();
      animation?.close(time);
    },
  };
}
