// The Tiny Tapeout wrapper: snake_top on the shuttle's standard ports.
// ena, uio_in and ui_in[7:4] are unused.

import { concat, constant, type Module } from '../kit/index.ts';
import type { TimedBuild } from './build.ts';
import { snake_top } from './snake_top.ts';

export function tt_um_snake(m: Module, build: TimedBuild): void {
  m.input('ena', 1);
  const ui_in = m.input('ui_in', 8);
  m.input('uio_in', 8);
  const uo_out = m.output('uo_out', 8);
  const uio_out = m.output('uio_out', 8);
  const uio_oe = m.output('uio_oe', 8);

  const MAX_DIN = m.wire('MAX_DIN', 1);
  const MAX_CLK = m.wire('MAX_CLK', 1);
  const MAX_CS = m.wire('MAX_CS', 1);
  const HEX0 = m.wire('HEX0', 4);
  const HEX1 = m.wire('HEX1', 4);

  m.instance('snake_top', snake_top, { KEY: ui_in.bits(3, 0), MAX_DIN, MAX_CLK, MAX_CS, HEX0, HEX1 }, build);

  uo_out.assign(concat(HEX0, constant(1, 0), MAX_CS, MAX_CLK, MAX_DIN));
  uio_out.assign(concat(constant(4, 0), HEX1));
  uio_oe.assign(0x0f);
}
