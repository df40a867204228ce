import type { Chain } from '../../model/board/chain.ts';
import { type Arrangement, faceOf } from '../../model/formats/pictures/face.ts';
import { GifWriter } from '../../model/formats/pictures/gif.ts';
import { encodePng } from '../../model/formats/pictures/png.ts';
import { ShownPictures } from '../../model/formats/pictures/shown.ts';
import type { Output } from './outputs.ts';

/** Follows a chain. Times are in nanoseconds. */
export interface ChainFollower {
  latch?(time: number): void;
  finish?(time: number): void;
}

export function pngFollower(chain: Chain, arrangement: Arrangement, output: Output): ChainFollower {
  return { finish: () => output.write(encodePng(chain, faceOf(chain.modules.length, arrangement))) };
}

export function gifFollower(chain: Chain, arrangement: Arrangement, output: Output, start: number): ChainFollower {
  const modules = chain.modules.length;
  const gif = new GifWriter(modules, faceOf(modules, arrangement), start, (bytes) => output.write(bytes));
  const pictures = new ShownPictures(chain, (time, shown) => gif.show(time, shown));
  return {
    latch: (time) => pictures.latch(time),
    finish(time) {
      pictures.flush();
      gif.close(time);
    },
  };
}
