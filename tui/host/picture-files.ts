import type { Chain } from '../../model/board/chain.ts';
import type { Wiring } from '../../model/board/wiring.ts';
import { geometryOf } from '../../model/formats/pictures/geometry.ts';
import { GifWriter } from '../../model/formats/pictures/gif.ts';
import { encodePng } from '../../model/formats/pictures/png.ts';
import { VisiblePictures } from '../../model/formats/pictures/visible-pictures.ts';
import type { Output } from './outputs.ts';

/** Follows a chain. Times are in nanoseconds. */
export interface ChainFollower {
  latch?(time: number): void;
  finish?(time: number): void;
}

export function pngFollower(chain: Chain, wiring: Wiring, output: Output): ChainFollower {
  return { finish: () => output.write(encodePng(chain, geometryOf(wiring))) };
}

export function gifFollower(chain: Chain, wiring: Wiring, output: Output, start: number): ChainFollower {
  const modules = chain.modules.length;
  const gif = new GifWriter(modules, geometryOf(wiring), start, (bytes) => output.write(bytes));
  const pictures = new VisiblePictures(chain, (time, shown) => gif.show(time, shown));
  return {
    latch: (time) => pictures.latch(time),
    finish(time) {
      pictures.flush();
      gif.close(time);
    },
  };
}
