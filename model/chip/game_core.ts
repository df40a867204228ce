// The game: one state machine that sets up the display, moves the snake and draws it.
// A turn or a game_tick starts a move from IDLE. The refresh that follows sends 8 rows of 4 words and takes
// 21,000 to 24,400 cycles; there is no frame buffer, so SCAN walks the whole body again for every word.
// A cell is {x, y}, four bits each.

import { concat, constant, lookup, type Module, mux, select, when } from '../kit/index.ts';
import type { Build } from './build.ts';
import { DIRECTIONS, EAST } from './direction.ts';

export const STATES = [
  'SETUP_LOAD',
  'SETUP_SEND',
  'IDLE',
  'CHECK',
  'PUSH',
  'ADVANCE',
  'POP',
  'SCAN',
  'SEND',
  'LATCH',
  'OVER',
] as const;

export function game_core(m: Module, { ERRATA }: Build): void {
  const wanted = m.input('wanted', 2);
  const game_tick = m.input('game_tick', 1);
  const lfsr = m.input('lfsr', 8);
  const set_timer = m.output('set_timer', 1);
  const ate = m.outputReg('ate', 1, 0);

  // To and from body_fifo
  const push = m.outputReg('push', 1, 0);
  const pop = m.outputReg('pop', 1, 0);
  const head = m.outputReg('head', 8, 0x28);
  const cursor = m.outputReg('cursor', 5, 0);
  const full = m.input('full', 1);
  const tail_ptr = m.input('tail_ptr', 5);
  const segment = m.input('segment', 8);
  const more = m.input('more', 1);

  // To and from spi_driver
  const word = m.outputReg('word', 16, 0);
  const valid = m.outputReg('valid', 1, 0);
  const ready = m.input('ready', 1);

  const E2_SPEEDS_UP_WHEN_FULL = ERRATA.includes('E2');
  const E3_REFUSES_REVERSAL = ERRATA.includes('E3');
  const E5_STICKS_WHEN_FULL = ERRATA.includes('E5');
  const E6_MOVES_WHEN_OVER = ERRATA.includes('E6');
  const E7_KEEPS_OLD_PIXELS = ERRATA.includes('E7');
  const E9_NO_FIRST_PICTURE = ERRATA.includes('E9');

  const state = m.stateMachine('state', STATES);
  const heading = m.reg('heading', 2, EAST, DIRECTIONS);
  const food = m.reg('food', 8, 0x37);
  const game_over = m.reg('game_over', 1, 0);
  const first = m.reg('first', 5, 0); // the FIFO entry of the last body cell
  const row = m.reg('row', 4, 0);
  const column = m.reg('column', 4, 0);
  const quadrant = m.reg('quadrant', 2, 2); // counts 2, 3, 0, 1: the farthest module's word goes first
  const pixels = m.reg('pixels', 16, 0);
  const delay = m.reg('delay', 3, 0);

  const head_x = m.wire('head_x', head.bits(7, 4));
  const head_y = m.wire('head_y', head.bits(3, 0));
  const ahead = m.wire(
    'ahead',
    select(heading, 8, [
      concat(head_x, head_y.sub(1)), // NORTH
      concat(head_x, head_y.add(1)), // SOUTH
      concat(head_x.sub(1), head_y), // WEST
      concat(head_x.add(1), head_y), // EAST
    ]),
  );
  const at_wall = m.wire('at_wall', select(heading, 1, [head_y.eq(0), head_y.eq(15), head_x.eq(0), head_x.eq(15)]));

  const turning = m.wire('turning', wanted.ne(heading));
  const reversing = m.wire('reversing', wanted.eq(heading.xor(1)));
  const food_ahead = m.wire('food_ahead', ahead.eq(food));
  const grows = m.wire('grows', E5_STICKS_WHEN_FULL ? food_ahead : food_ahead.and(full.not()));
  set_timer.assign(E2_SPEEDS_UP_WHEN_FULL ? food_ahead.and(full) : ate);

  const y = m.wire('y', row.add(concat(quadrant.bit(1), constant(3, 0))));
  const scanned = m.wire('scanned', concat(column, y));
  const lit = m.wire('lit', scanned.eq(segment).or(scanned.eq(head)).or(scanned.eq(food)));

  // No decoding, intensity 2, scan all digits, leave shutdown, no display test.
  const setup_word = m.wire('setup_word', lookup(cursor, 16, [0x0900, 0x0a02, 0x0b07, 0x0c01], 0x0f00));

  function start_move(): void {
    heading.set(E3_REFUSES_REVERSAL ? mux(reversing, heading, wanted) : wanted);
    cursor.set(first);
    state.goTo('CHECK');
  }

  m.always(() => when(ate, () => food.set(lfsr)));

  m.always(() => {
    push.set(0);
    pop.set(0);
    ate.set(0);

    state.match({
      SETUP_LOAD() {
        when(ready, () => {
          valid.set(0);
          when(cursor.eq(5), () => {
            if (E9_NO_FIRST_PICTURE) state.goTo('IDLE');
            else {
              cursor.set(0);
              state.goTo('SCAN');
            }
          }).otherwise(() => {
            word.set(setup_word);
            when(delay.eq(4), () => {
              delay.set(0);
              cursor.set(cursor.add(1));
              state.goTo('SETUP_SEND');
            }).otherwise(() => delay.set(delay.add(1)));
          });
        });
      },

      SETUP_SEND() {
        when(ready, () => {
          valid.set(1);
          when(delay.eq(4), () => {
            delay.set(0);
            state.goTo('SETUP_LOAD');
          }).otherwise(() => delay.set(delay.add(1)));
        });
      },

      IDLE() {
        when(turning.or(game_tick), start_move);
      },

      CHECK() {
        when(at_wall.or(segment.eq(ahead)), () => {
          game_over.set(1);
          row.set(0);
          column.set(0);
          state.goTo('SCAN');
        })
          .elseWhen(more, () => cursor.set(cursor.add(1)))
          .otherwise(() => {
            push.set(full.not());
            state.goTo('PUSH');
          });
      },

      PUSH() {
        state.goTo('ADVANCE');
      },

      ADVANCE() {
        head.set(ahead);
        row.set(0);
        column.set(0);
        cursor.set(first);
        ate.set(food_ahead);
        if (!E7_KEEPS_OLD_PIXELS) pixels.set(0);
        when(grows, () => state.goTo('SCAN')).otherwise(() => {
          pop.set(E5_STICKS_WHEN_FULL ? full.not() : 1);
          state.goTo('POP');
        });
      },

      // tail_ptr moves on this same edge, so first is the entry just popped: still drawn, and still deadly.
      POP() {
        first.set(tail_ptr);
        cursor.set(tail_ptr);
        pixels.set(0);
        state.goTo('SCAN');
      },

      SCAN() {
        when(game_over, () => {
          pixels.set(0xffff);
          state.goTo('SEND');
        }).otherwise(() => {
          when(lit, () => pixels.set(pixels.or(constant(16, 1).shl(column))));
          column.set(column.add(1));
          when(column.eq(15), () => {
            when(more, () => cursor.set(cursor.add(1))).otherwise(() => state.goTo('SEND'));
          });
        });
      },

      SEND() {
        word.set(concat(constant(4, 0), row.add(1), mux(quadrant.bit(0), pixels.bits(7, 0), pixels.bits(15, 8))));
        when(ready, () => {
          cursor.set(first);
          when(row.eq(8).and(quadrant.eq(2)), () => {
            valid.set(0);
            when(game_over, () => state.goTo('OVER')).otherwise(() => state.goTo('IDLE'));
          }).otherwise(() => {
            valid.set(1);
            quadrant.set(quadrant.add(1));
            when(quadrant.eq(1), () => {
              row.set(row.add(1));
              state.goTo('LATCH');
            }).otherwise(() => {
              pixels.set(0);
              column.set(0);
              state.goTo('SCAN');
            });
          });
        });
      },

      LATCH() {
        valid.set(0);
        when(ready, () => {
          when(delay.eq(4), () => {
            delay.set(0);
            pixels.set(0);
            column.set(0);
            cursor.set(first);
            state.goTo('SCAN');
          }).otherwise(() => delay.set(delay.add(1)));
        });
      },

      OVER() {
        if (E6_MOVES_WHEN_OVER) when(turning, start_move);
      },
    });
  });
}
