// The arcade chip, on the Tiny Tapeout shuttle's standard ports. Its pins are those of tt_um_snake, and also
// START on ui_in[4] and SELECT on ui_in[5], both active low, and a speaker on uo_out[3].
// Every output comes straight from a register. ena, uio_in and ui_in[7:6] are unused.

import { clock_divider } from '../chip/clock_divider.ts';
import { debounce } from '../chip/debounce.ts';
import { spi_driver } from '../chip/spi_driver.ts';
import { concat, constant, type Module } from '../kit/index.ts';
import { arcade_core } from './arcade_core.ts';
import { body_ring } from './body_ring.ts';
import { display } from './display.ts';
import { event_latch } from './event_latch.ts';
import { jukebox } from './jukebox.ts';
import { key_presses } from './key_presses.ts';
import { occupancy } from './occupancy.ts';
import { pacer } from './pacer.ts';
import { scoreboard } from './scoreboard.ts';
import { screens } from './screens.ts';
import { spawner } from './spawner.ts';
import type { Timing } from './timing.ts';
import { tone } from './tone.ts';
import { turn_queue } from './turn_queue.ts';

export interface ArcadeBuild extends Timing {
  /** Draws for a panel of FC-16 modules, on which the picture would otherwise be mirrored. */
  readonly FC16?: boolean;
}

// biome-ignore format: ports are grouped as in the Verilog
export function tt_um_snake_arcade(m: Module, { TIMER_SHIFT, FC16 = false }: ArcadeBuild): void {
  m.input('ena', 1);
  const ui_in = m.input('ui_in', 8);
  m.input('uio_in', 8);
  const uo_out = m.output('uo_out', 8);
  const uio_out = m.output('uio_out', 8);
  const uio_oe = m.output('uio_oe', 8);

  const wires = (width: number, names: string) => names.split(' ').map((name) => m.wire(name, width));

  const [slow_clk, beat, tick] = wires(1, 'slow_clk beat tick');
  const [keys, pressed, events] = wires(6, 'keys pressed events');

  const [resting, hard, music, playing, clear, hatched, step, moved, ate, lost, won] =
    wires(1, 'resting hard music playing clear hatched step moved ate lost won');
  const [screen] = wires(3, 'screen');
  const [frame] = wires(6, 'frame');

  const [push, pop, at_wall, fill, taken, food_ahead, spawning, builds, new_best] =
    wires(1, 'push pop at_wall fill taken food_ahead spawning builds new_best');
  const [heading] = wires(2, 'heading');
  const [head, tail, ahead, probe, spot, food_a, food_b, score, best] =
    wires(8, 'head tail ahead probe spot food_a food_b score best');

  const [reading, valid, ready, MAX_DIN, MAX_CLK, MAX_CS, SPEAKER] =
    wires(1, 'reading valid ready MAX_DIN MAX_CLK MAX_CS SPEAKER');
  const [y, note] = wires(4, 'y note');
  const [occupied, pixels, word] = wires(16, 'occupied pixels word');

  // Time and keys
  m.instance('clock_divider', clock_divider, { slow_clk });
  m.instance('pacer', pacer, { slow_clk, clear, playing, ate, beat, tick }, { TIMER_SHIFT });
  m.instance('debounce', debounce, { pins: ui_in.bits(5, 0), keys }, { ERRATA: [], KEYS: 6 });
  m.instance('key_presses', key_presses, { slow_clk, keys, pressed }, { TIMER_SHIFT });
  m.instance('event_latch', event_latch, { raised: concat(pressed.bits(5, 2), tick, beat), resting, reading, events });
  m.instance('turn_queue', turn_queue, { clear, playing, arrows: pressed.bits(3, 0), step, heading });

  // The game
  m.instance('game_core', arcade_core, {
    resting, select_key: events.bit(5), start_key: events.bit(4), down_key: events.bit(3),
    up_key: events.bit(2), next_move: events.bit(1), next_frame: events.bit(0),
    screen, frame, hard, music, playing, clear,
    hatched, step, moved, ate, lost, won,
    push, pop, head, tail, ahead, at_wall,
    probe, fill, taken,
    food_ahead, spawning, spot, builds, score,
  });
  m.instance('body_ring', body_ring, { clear, push, pop, heading, head, tail, ahead, at_wall });
  m.instance('occupancy', occupancy, { probe, clear, fill, erase: pop, taken, y, occupied });
  m.instance('spawner', spawner, {
    beat, hatched, moved, hard, score, head, ahead,
    food_a, food_b, food_ahead, spawning,
    spot, taken, builds,
  });
  m.instance('scoreboard', scoreboard, { clear, ate, score, best, new_best });

  // The picture
  m.instance('screens', screens, {
    screen, frame, hard, music, head, food_a, food_b,
    score, best, new_best, y, occupied, pixels,
  });
  m.instance('display', display, { changed: events.ne(0), resting, reading, y, pixels, word, valid, ready }, { FC16 });
  m.instance('spi_driver', spi_driver, { slow_clk, word, valid, ready, MAX_DIN, MAX_CLK, MAX_CS });

  // The sound
  m.instance('jukebox', jukebox, {
    beat, clear, hush: events.bit(5), looping: playing.and(music),
    ate, lost, won, note,
  });
  m.instance('tone', tone, { slow_clk, note, SPEAKER }, { TIMER_SHIFT });

  uo_out.assign(concat(score.bits(3, 0), SPEAKER, MAX_CS, MAX_CLK, MAX_DIN));
  uio_out.assign(concat(constant(4, 0), score.bits(7, 4)));
  uio_oe.assign(0x0f);
}
