// Divides the 10 MHz clock by ten.
// slow_clk is an enable, high for one cycle in ten; it is not a second clock.

import { type Module, mux } from '../kit/index.ts';

export function clock_divider(m: Module): void {
  const slow_clk = m.outputReg('slow_clk', 1, 0);

  const counter = m.reg('counter', 4, 0);
  const wraps = m.wire('wraps', counter.eq(9));

  m.always(() => {
    slow_clk.set(wraps);
    counter.set(mux(wraps, 0, counter.add(1)));
  });
}
