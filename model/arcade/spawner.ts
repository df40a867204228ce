// Puts the two foods, and hard mode's obstacles, on free cells. It tries one cell, spot, on each cycle.
// The first try is random and the next ones are an odd stride apart, so no cell comes twice; as at most 175 of
// the 256 are ever ruled out, a search always ends.

import { concat, type Module, when } from '../kit/index.ts';

export function spawner(m: Module): void {
  const beat = m.input('beat', 1);
  const hatched = m.input('hatched', 1);
  const moved = m.input('moved', 1);
  const hard = m.input('hard', 1);
  const score = m.input('score', 8);
  const head = m.input('head', 8);
  const ahead = m.input('ahead', 8);
  const food_a = m.outputReg('food_a', 8, 0);
  const food_b = m.outputReg('food_b', 8, 0);
  const food_ahead = m.output('food_ahead', 1);
  const spawning = m.output('spawning', 1);

  // To and from occupancy, by way of arcade_core
  const spot = m.outputReg('spot', 8, 0);
  const taken = m.input('taken', 1);
  const builds = m.output('builds', 1);

  const STRIDE = 0x6b;

  const lfsr = m.reg('lfsr', 16, 0xace1);
  const wanted = m.reg('wanted', 3, 0); // still to be placed, low bit first: food_a, food_b, an obstacle
  const hunger = m.reg('hunger', 7, 0); // moves since the last apple

  // Eight steps at once of x^16 + x^14 + x^13 + x^11 + 1, so that no two draws share a bit.
  const random = m.wire('random', lfsr.bits(15, 8).xor(lfsr.bits(13, 6)).xor(lfsr.bits(12, 5)).xor(lfsr.bits(10, 3)));

  // Obstacles can wall food in, so in hard mode it goes elsewhere after 128 moves without an apple.
  const spoils = m.wire('spoils', hard.and(hunger.eq(127)).and(food_ahead.not()));
  // The score is still that of before the bite: this is apple 2, 4, … 80.
  const earns_obstacle = m.wire('earns_obstacle', hard.and(food_ahead).and(score.bit(0)).and(score.lt(0x80)));

  // An obstacle keeps out of the head's row and column, so it is not ahead even after a turn.
  const for_obstacle = m.wire('for_obstacle', wanted.eq(0b100));
  const in_line = m.wire(
    'in_line',
    spot
      .bits(7, 4)
      .eq(head.bits(7, 4))
      .or(spot.bits(3, 0).eq(head.bits(3, 0))),
  );
  const ruled_out = m.wire('ruled_out', taken.or(spot.eq(food_a)).or(spot.eq(food_b)).or(for_obstacle.and(in_line)));

  food_ahead.assign(ahead.eq(food_a).or(ahead.eq(food_b)));
  spawning.assign(wanted.ne(0));
  builds.assign(for_obstacle.and(ruled_out.not()));

  function draw(): void {
    spot.set(random);
    lfsr.set(concat(lfsr.bits(7, 0), random));
  }

  m.always(() => {
    when(hatched, () => {
      wanted.set(0b011);
      hunger.set(0);
      draw();
    })
      .elseWhen(moved, () => {
        wanted.set(concat(earns_obstacle, ahead.eq(food_b).or(spoils), ahead.eq(food_a).or(spoils)));
        when(food_ahead, () => hunger.set(0)).otherwise(() => hunger.set(hunger.add(1)));
        draw();
      })
      .elseWhen(spawning, () => {
        when(ruled_out, () => spot.set(spot.add(STRIDE))).otherwise(() => {
          when(wanted.bit(0), () => food_a.set(spot)).elseWhen(wanted.bit(1), () => food_b.set(spot));
          wanted.set(wanted.and(wanted.sub(1)));
          draw();
        });
      })
      // Drawing on every beat makes a game depend on when START was pressed.
      .elseWhen(beat, draw);
  });
}
