// The picture that a chain of modules shows.

import type { Chain } from './chain.ts';
import { DIGITS, isLastDigit, type Max7219 } from './max7219.ts';
import { Picture } from './picture.ts';
import { SNAKE_WIRING, type Wiring } from './wiring.ts';

/** What the LEDs show. */
export function litPicture(chain: Chain, wiring: Wiring = SNAKE_WIRING): Picture {
  return draw(chain, wiring, (module, digit) => module.segments(digit));
}

/** What the digit registers hold, whether or not it is shown. */
export function storedPicture(chain: Chain, wiring: Wiring = SNAKE_WIRING): Picture {
  return draw(chain, wiring, (module, digit) => module.data(digit));
}

/** Whether the latch just made ends a refresh: it gave digit 8 to the first module. */
export function endsRefresh(chain: Chain): boolean {
  return isLastDigit(chain.word(0));
}

function draw(chain: Chain, wiring: Wiring, read: (module: Max7219, digit: number) => number): Picture {
  const width = wiring.columns * DIGITS;
  const leds = new Uint8Array(width * wiring.rows * DIGITS);
  for (const [n, module] of chain.modules.entries()) {
    for (const { digit, bit, x, y } of wiring.modules[n].dots) leds[y * width + x] = (read(module, digit) >> bit) & 1;
  }
  return new Picture(width, leds);
}
