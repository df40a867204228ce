// The whole game, with the pin names of the chip's datasheet. CLOCK_10 and SW[0] are the kit's clock and reset.
// Every output comes straight from a register.

import type { Module } from '../kit/index.ts';
import { bcd_score } from './bcd_score.ts';
import { body_fifo } from './body_fifo.ts';
import type { TimedBuild } from './build.ts';
import { clock_divider } from './clock_divider.ts';
import { debounce } from './debounce.ts';
import { food_lfsr } from './food_lfsr.ts';
import { game_core } from './game_core.ts';
import { game_timer } from './game_timer.ts';
import { spi_driver } from './spi_driver.ts';
import { steering } from './steering.ts';

export function snake_top(m: Module, { ERRATA, TIMER_SHIFT }: TimedBuild): void {
  const KEY = m.input('KEY', 4);
  const MAX_DIN = m.output('MAX_DIN', 1);
  const MAX_CLK = m.output('MAX_CLK', 1);
  const MAX_CS = m.output('MAX_CS', 1);
  const HEX0 = m.output('HEX0', 4);
  const HEX1 = m.output('HEX1', 4);

  const slow_clk = m.wire('slow_clk', 1);
  const set_timer = m.wire('set_timer', 1);
  const game_tick = m.wire('game_tick', 1);
  const keys = m.wire('keys', 4);
  const wanted = m.wire('wanted', 2);
  const lfsr = m.wire('lfsr', 8);
  const ate = m.wire('ate', 1);

  const push = m.wire('push', 1);
  const pop = m.wire('pop', 1);
  const head = m.wire('head', 8);
  const cursor = m.wire('cursor', 5);
  const full = m.wire('full', 1);
  const tail_ptr = m.wire('tail_ptr', 5);
  const segment = m.wire('segment', 8);
  const more = m.wire('more', 1);

  const word = m.wire('word', 16);
  const valid = m.wire('valid', 1);
  const ready = m.wire('ready', 1);

  const body = { push, pop, head, cursor, full, tail_ptr, segment, more };
  const display = { word, valid, ready };

  m.instance('clock_divider', clock_divider, { slow_clk });
  m.instance('game_timer', game_timer, { slow_clk, set_timer, game_tick }, { ERRATA, TIMER_SHIFT });
  m.instance('debounce', debounce, { pins: KEY, keys }, { ERRATA, KEYS: 4 });
  m.instance('steering', steering, { keys, wanted });
  m.instance('food_lfsr', food_lfsr, { lfsr }, { ERRATA });
  m.instance('game_core', game_core, { wanted, game_tick, lfsr, set_timer, ate, ...body, ...display }, { ERRATA });
  m.instance('body_fifo', body_fifo, body, { ERRATA });
  m.instance('bcd_score', bcd_score, { clear: 0, ate, units: HEX0, tens: HEX1 }, { ERRATA });
  m.instance('spi_driver', spi_driver, { slow_clk, ...display, MAX_DIN, MAX_CLK, MAX_CS });
}
