// Turns key levels, which are active low, into one pulse for each press.
// A press counts at once. The same key counts again only after it is up and no key has moved for 5 ms,
// so a contact that bounces for longer than debounce can tell still pauses the game just once.

import { type Module, when } from '../kit/index.ts';
import type { Timing } from './timing.ts';

export function key_presses(m: Module, { TIMER_SHIFT }: Timing): void {
  const slow_clk = m.input('slow_clk', 1);
  const keys = m.input('keys', 6);
  const pressed = m.output('pressed', 6);

  const SETTLE_TIME = 5000 >> TIMER_SHIFT;

  const previous = m.reg('previous', 6, 0x3f);
  const armed = m.reg('armed', 6, 0x3f);
  const settling = m.reg('settling', 13, 0);

  pressed.assign(armed.and(keys.not()));

  m.always(() => {
    previous.set(keys);
    when(keys.ne(previous), () => {
      armed.set(armed.and(keys));
      settling.set(SETTLE_TIME);
    })
      .elseWhen(settling.eq(0), () => armed.set(keys))
      .elseWhen(slow_clk, () => settling.set(settling.sub(1)));
  });
}
