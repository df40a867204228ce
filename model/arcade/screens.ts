// What the panel should show: row y of the present screen, with column 0 in the high bit. It has no registers.
// Text and icons stand on two lines, rows 1 to 5 and rows 10 to 14.

import { concat, constant, type Module, mux, select, type Value } from '../kit/index.ts';
import { artwork } from './artwork.ts';
import { digit_font } from './digit_font.ts';

export function screens(m: Module): void {
  const screen = m.input('screen', 3);
  const frame = m.input('frame', 6);
  const hard = m.input('hard', 1);
  const music = m.input('music', 1);
  const head = m.input('head', 8);
  const food_a = m.input('food_a', 8);
  const food_b = m.input('food_b', 8);
  const score = m.input('score', 8);
  const best = m.input('best', 8);
  const new_best = m.input('new_best', 1);

  const y = m.input('y', 4);
  const occupied = m.input('occupied', 16);
  const pixels = m.output('pixels', 16);

  const lower = m.wire('lower', y.bit(3));
  const slice = m.wire('slice', y.bits(2, 0).sub(mux(lower, constant(3, 2), 1)));
  const blink = m.wire('blink', frame.bits(3, 0).lt(10));

  const banner = m.wire('banner', 32);
  const skull = m.wire('skull', 5);
  const prompt = m.wire('prompt', 3);
  const quaver = m.wire('quaver', 4);
  const apple = m.wire('apple', 5);
  const trophy = m.wire('trophy', 5);
  const one = m.wire('one', 2);
  const bars = m.wire('bars', 6);
  const win = m.wire('win', 14);
  m.instance('artwork', artwork, { slice, banner, skull, prompt, quaver, apple, trophy, one, bars, win });

  function gap(width: number): Value {
    return constant(width, 0);
  }

  function dot(place: Value): Value {
    return mux(place.bits(3, 0).eq(y), constant(16, 0x8000).shr(place.bits(7, 4)), 0);
  }

  // TITLE: the banner goes round, a column every other beat, above the prompt and the two settings.
  const scroll = m.wire('scroll', frame.bits(5, 1));
  const scrolled = m.wire('scrolled', banner.shl(scroll).or(banner.shr(constant(5, 0).sub(scroll))));
  const music_mark = m.wire('music_mark', mux(music, quaver, 0));
  const menu = m.wire('menu', concat(mux(hard, skull, 0), gap(2), mux(blink, prompt, 0), gap(2), music_mark));
  const title = m.wire('title', mux(lower, menu, scrolled.bits(31, 16)));

  // PLAY: food is dark for one beat in four, which tells it from an obstacle.
  const play = m.wire('play', mux(frame.bits(1, 0).eq(3), occupied, occupied.or(dot(food_a)).or(dot(food_b))));

  // PAUSE: the mark covers part of the half that the head is not in.
  const covered = m.wire('covered', lower.ne(head.bit(3)).and(slice.ne(6)));
  const pause = m.wire('pause', mux(covered, concat(play.bits(15, 12), gap(1), bars, gap(1), music_mark), play));

  // CRASH: all but the head flashes.
  const crash = m.wire('crash', mux(frame.bit(1), occupied, dot(head)));

  // BLAST: a diamond spreads from the head, two cells a beat, and leaves nothing behind.
  const head_y = m.wire('head_y', head.bits(3, 0));
  const distance = m.wire('distance', concat(gap(1), mux(y.lt(head_y), head_y.sub(y), y.sub(head_y))));
  const radius = m.wire('radius', concat(frame.bits(3, 0), constant(1, 1)));
  const reach = m.wire('reach', radius.sub(distance));
  const centre = m.wire('centre', constant(16, 0x8000).shr(head.bits(7, 4)));
  const left_rim = m.wire('left_rim', centre.shl(reach));
  const right_rim = m.wire('right_rim', centre.shr(reach));
  const burnt = m.wire('burnt', left_rim.sub(mux(right_rim.eq(0), 1, right_rim)));
  const blast = m.wire(
    'blast',
    mux(radius.lt(distance), occupied, occupied.and(burnt.not()).or(left_rim).or(right_rim)),
  );

  // SCORE: this game's apples above the best, whose trophy blinks if it is new.
  const number = m.wire('number', mux(lower, best, score));
  const hundred = m.wire('hundred', number.bits(7, 4).eq(10));
  const tens = m.wire('tens', 3);
  const units = m.wire('units', 3);
  m.instance('tens_font', digit_font, { digit: mux(hundred, 0, number.bits(7, 4)), slice, pixels: tens });
  m.instance('units_font', digit_font, { digit: number.bits(3, 0), slice, pixels: units });
  const icon = m.wire('icon', mux(lower, mux(blink.or(new_best.not()), trophy, 0), apple));
  const tally = m.wire('tally', concat(icon, gap(1), mux(hundred, one, 0), gap(1), tens, gap(1), units));

  // WON: two rows of chasing lights run between WIN and the best score.
  const chase = m.wire('chase', mux(lower, frame.bits(1, 0), frame.bits(1, 0).not()));
  const lights = m.wire('lights', constant(16, 0x1111).shl(chase));
  const won = m.wire('won', mux(y.eq(7).or(y.eq(8)), lights, mux(lower, tally, concat(gap(1), win, gap(1)))));

  pixels.assign(select(screen, 16, [title, play, pause, crash, blast, tally, won, 0]));
}
