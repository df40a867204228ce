// The rules of the game. In the first seven states, the screens, it rests and acts only on events.
// The others start a game or make a move. Up to SPAWN, a move takes three cycles at most, however long the snake.
// A cell is {x, y}, four bits each.

import { concat, constant, type Module, mux, when } from '../kit/index.ts';
import { SCREENS } from './screen.ts';

export const STATES = [...SCREENS, 'CLEAR', 'HATCH', 'CHECK', 'RETRACT', 'ADVANCE', 'SPAWN'] as const;

export function arcade_core(m: Module): void {
  // To and from event_latch
  const resting = m.output('resting', 1);
  const select_key = m.input('select_key', 1);
  const start_key = m.input('start_key', 1);
  const down_key = m.input('down_key', 1);
  const up_key = m.input('up_key', 1);
  const next_move = m.input('next_move', 1);
  const next_frame = m.input('next_frame', 1);

  // What is going on, for every other module
  const screen = m.output('screen', 3);
  const frame = m.outputReg('frame', 6, 0); // beats since the screen began; in CLEAR, the row
  const hard = m.outputReg('hard', 1, 0);
  const music = m.outputReg('music', 1, 1);
  const playing = m.output('playing', 1);
  const clear = m.output('clear', 1);
  const hatched = m.output('hatched', 1);
  const step = m.output('step', 1);
  const moved = m.output('moved', 1);
  const ate = m.output('ate', 1);
  const lost = m.output('lost', 1);
  const won = m.output('won', 1);

  // To and from body_ring
  const push = m.output('push', 1);
  const pop = m.output('pop', 1);
  const head = m.input('head', 8);
  const tail = m.input('tail', 8);
  const ahead = m.input('ahead', 8);
  const at_wall = m.input('at_wall', 1);

  // To and from occupancy
  const probe = m.output('probe', 8);
  const fill = m.output('fill', 1);
  const taken = m.input('taken', 1);

  // From spawner and scoreboard
  const food_ahead = m.input('food_ahead', 1);
  const spawning = m.input('spawning', 1);
  const spot = m.input('spot', 8);
  const builds = m.input('builds', 1);
  const score = m.input('score', 8);

  const FIRST_HEAD = 0x48;
  const WINNING_SCORE = 0xa0;

  const state = m.stateMachine('state', STATES);

  resting.assign(state.le(STATES.indexOf('WON')));
  screen.assign(state.bits(2, 0));
  playing.assign(state.is('PLAY').or(resting.not()));
  clear.assign(state.is('CLEAR'));
  hatched.assign(state.is('HATCH').and(head.eq(FIRST_HEAD)));
  step.assign(state.is('PLAY').and(next_move).and(start_key.not()));
  moved.assign(state.is('ADVANCE'));
  ate.assign(moved.and(food_ahead));
  // No food lies under the tail, so the tail always leaves a cell that the head is about to enter.
  lost.assign(state.is('CHECK').and(at_wall.or(taken.and(ahead.ne(tail)))));
  won.assign(state.is('SPAWN').and(spawning.not()).and(score.eq(WINNING_SCORE)));

  push.assign(moved.or(state.is('HATCH').and(hatched.not())));
  pop.assign(state.is('RETRACT'));
  fill.assign(moved.or(state.is('HATCH')).or(builds));
  probe.assign(
    mux(
      spawning,
      spot,
      mux(clear, concat(constant(4, 0), frame.bits(3, 0)), mux(state.is('HATCH'), head, mux(pop, tail, ahead))),
    ),
  );

  function enter(next: (typeof STATES)[number]): void {
    state.goTo(next);
    frame.set(0);
  }

  m.always(() => {
    when(next_frame, () => frame.set(frame.add(1)));

    state.match({
      TITLE() {
        when(up_key, () => hard.set(hard.not()));
        when(down_key, () => music.set(music.not()));
        when(start_key, () => enter('CLEAR'));
      },

      PLAY() {
        when(start_key, () => enter('PAUSE')).elseWhen(step, () => state.goTo('CHECK'));
      },

      PAUSE() {
        when(down_key, () => music.set(music.not()));
        when(start_key, () => enter('PLAY'));
      },

      CRASH() {
        when(next_frame.and(frame.eq(7)), () => enter('BLAST'));
      },

      BLAST() {
        when(next_frame.and(frame.eq(15)), () => enter('SCORE'));
      },

      SCORE() {
        when(start_key, () => enter('CLEAR'));
      },

      WON() {
        when(start_key, () => enter('CLEAR'));
      },

      CLEAR() {
        when(frame.eq(15), () => enter('HATCH')).otherwise(() => frame.set(frame.add(1)));
      },

      // The snake crawls out of its nest, a cell on each cycle, until it is three long.
      HATCH() {
        when(hatched, () => state.goTo('SPAWN'));
      },

      CHECK() {
        when(lost, () => enter('CRASH'))
          .elseWhen(food_ahead, () => state.goTo('ADVANCE'))
          .otherwise(() => state.goTo('RETRACT'));
      },

      RETRACT() {
        state.goTo('ADVANCE');
      },

      ADVANCE() {
        state.goTo('SPAWN');
      },

      SPAWN() {
        when(won, () => enter('WON')).elseWhen(spawning.not(), () => state.goTo('PLAY'));
      },
    });

    when(select_key, () => enter('TITLE'));
  });
}
