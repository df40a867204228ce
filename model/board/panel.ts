// How the modules of a chain are tiled into a picture.

import type { Chain } from './chain.ts';
import { addressOf, DIGITS, type Max7219 } from './max7219.ts';
import { Picture } from './picture.ts';

/** How the makers of 8×8 modules wire the LED at (x, y) to a (digit, bit). */
export const MODULE_LAYOUTS = {
  parola: (x, y) => [y, x],
  fc16: (x, y) => [y, 7 - x],
  generic: (x, y) => [7 - x, 7 - y],
  icstation: (x, y) => [7 - y, x],
} satisfies Record<string, (x: number, y: number) => [digit: number, bit: number]>;

export type ModuleLayout = keyof typeof MODULE_LAYOUTS;

/** The chain fills rows of `columns` modules, from the top left. */
export interface Tiling {
  readonly columns: number;
  readonly layout: ModuleLayout;
}

/** The snake's panel: top left, top right, bottom left, bottom right. */
export const SNAKE_MODULES = 4;
export const SNAKE_TILING: Tiling = { columns: 2, layout: 'parola' };

/** What the LEDs show. */
export function litPicture(chain: Chain, tiling: Tiling = SNAKE_TILING): Picture {
  return tile(chain, tiling, (module, digit) => module.segments(digit));
}

/** What the digit registers hold, whether or not it is shown. */
export function storedPicture(chain: Chain, tiling: Tiling = SNAKE_TILING): Picture {
  return tile(chain, tiling, (module, digit) => module.data(digit));
}

/** Whether the latch just made ends a refresh: it gave digit 8 to the first module. */
export function endsRefresh(chain: Chain): boolean {
  return addressOf(chain.word(0)) === DIGITS;
}

function tile(chain: Chain, { columns, layout }: Tiling, read: (module: Max7219, digit: number) => number): Picture {
  const width = columns * DIGITS;
  const leds = new Uint8Array(width * DIGITS * Math.ceil(chain.modules.length / columns));
  for (const [n, module] of chain.modules.entries()) {
    const corner = Math.floor(n / columns) * DIGITS * width + (n % columns) * DIGITS;
    for (let y = 0; y < DIGITS; y++) {
      for (let x = 0; x < DIGITS; x++) {
        const [digit, bit] = MODULE_LAYOUTS[layout](x, y);
        leds[corner + y * width + x] = (read(module, digit) >> bit) & 1;
      }
    }
  }
  return new Picture(width, leds);
}
