import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cabinet } from './cabinet.ts';
import { PlainArcade } from './plain-arcade.ts';

/** The most that leaves time to draw every move. */
const SHIFT = 6;
/** A move starts within this many cycles of its time, and is over within the second. */
const [EARLY, LATE] = [20, 500];
const BEAT = 625_000 >> SHIFT;
const ARROWS = ['up', 'down', 'left', 'right'];
const CLOCKWISE = { up: 'right', right: 'down', down: 'left', left: 'up' };
const HEADINGS = { up: 'NORTH', down: 'SOUTH', left: 'WEST', right: 'EAST' };

/** Gives the chip and the plain game the same keys, and compares them before and after every move. */
class Match {
  cabinet = new Cabinet(SHIFT);
  plain = new PlainArcade();
  frames = [];
  /** The pictures that may be on their way to the panel. Undefined if one is of another screen. */
  allowed = undefined;
  framesJudged = 0;

  constructor(wait) {
    this.cabinet.on('frame', () => this.frames.push(this.cabinet.picture.rows.join()));
    this.cabinet.run(wait);
  }

  press(button) {
    const wasPlaying = this.plain.phase === 'playing';
    const { cycle } = this.cabinet;
    this.cabinet.hit(button);
    this.plain.press(button);
    if (!wasPlaying) this.lastMove = cycle;
    this.compare();
  }

  /** Runs to the next move, or for a while if there is to be none. */
  move() {
    const { cabinet, plain } = this;
    if (plain.phase !== 'playing') {
      cabinet.run(5 * BEAT);
      return this.compare();
    }
    this.lastMove += 10 * plain.period(SHIFT);
    cabinet.run(this.lastMove - EARLY - cabinet.cycle);
    this.compare();
    const before = plain.pictures;
    plain.tick();
    cabinet.run(EARLY + LATE);
    this.compare();
    if (plain.phase === 'playing') this.allowed = [...before, ...plain.pictures];
    // START does nothing until the animation is over.
    if (plain.phase === 'over') cabinet.run(25 * BEAT);
  }

  fly(moves) {
    for (let n = 0; n < moves && this.plain.phase === 'playing'; n++) {
      const { tap } = this.cabinet.advise();
      if (tap) this.press(tap);
      this.move();
    }
  }

  /** With a turn on every move, the head goes round a square of four cells. */
  circle(moves) {
    for (let n = 0; n < moves && this.plain.phase === 'playing'; n++) {
      this.press(CLOCKWISE[this.plain.heading]);
      this.move();
    }
  }

  /** Heads for the first obstacle. */
  ram() {
    for (let n = 0; n < 30 && this.plain.phase === 'playing' && this.plain.obstacles.length > 0; n++) {
      const [[head], [{ x, y }]] = [this.plain.snake, this.plain.obstacles];
      this.press(head.x < x ? 'right' : head.x > x ? 'left' : head.y < y ? 'down' : 'up');
      this.move();
    }
  }

  compare() {
    const { cabinet, plain } = this;
    const { game } = cabinet;
    const best = cabinet.peek('scoreboard.best');
    expect([game.phase, cabinet.score, 10 * (best >> 4) + (best & 15)]).toEqual([plain.phase, plain.score, plain.best]);
    if (plain.phase !== 'title') {
      expect([game.heading, game.head, ...game.body]).toEqual([HEADINGS[plain.heading], ...plain.snake]);
    }
    plain.adopt(game);
    if (plain.phase !== 'playing') this.allowed = undefined;
    for (const frame of this.frames.splice(0)) {
      if (!this.allowed) continue;
      expect([...this.allowed, ...plain.pictures]).toContain(frame);
      this.framesJudged++;
    }
  }
}

const keys = (buttons, maxLength) => fc.array(fc.constantFrom(...buttons), { minLength: 1, maxLength });
const action = fc.oneof(
  { weight: 4, arbitrary: fc.record({ keys: keys(ARROWS, 5) }) },
  { weight: 2, arbitrary: fc.record({ keys: keys(['start', 'select', 'up', 'left'], 3) }) },
  { weight: 4, arbitrary: fc.record({ fly: fc.integer({ min: 1, max: 40 }) }) },
  { weight: 1, arbitrary: fc.record({ circle: fc.integer({ min: 1, max: 8 }) }) },
  { weight: 1, arbitrary: fc.constant({ ram: true }) },
);
const session = fc.record({
  wait: fc.integer({ min: 0, max: 500_000 }),
  hard: fc.boolean(),
  actions: fc.array(action, { minLength: 10, maxLength: 25 }),
});

test('whatever is pressed, the chip plays and shows the plain game, and moves on its ticks alone', () => {
  const seen = new Set();
  let framesJudged = 0;
  const property = fc.property(session, ({ wait, hard, actions }) => {
    const match = new Match(wait);
    if (hard) match.press('up');
    for (const { keys, fly, circle, ram } of actions) {
      if (!keys && match.plain.phase !== 'playing') match.press('start');
      for (const key of keys ?? []) match.press(key);
      if (keys) match.move();
      if (fly) match.fly(fly);
      if (circle) match.circle(circle);
      if (ram) match.ram();
    }
    for (const rule of match.plain.seen) seen.add(rule);
    framesJudged += match.framesJudged;
  });
  fc.assert(property, { numRuns: 30 });
  expect(framesJudged).toBeGreaterThan(2000);
  const rules = [
    ['reversal', 'two turns', 'third turn', 'following the tail', 'new game after obstacles'],
    ['wall', 'body', 'obstacle'].map((cause) => `death by ${cause}`),
    ['title', 'playing', 'paused', 'over'].flatMap((phase) => [`start when ${phase}`, `select when ${phase}`]),
  ];
  expect(rules.flat().filter((rule) => !seen.has(rule))).toEqual([]);
});

test('a hard game keeps the rules up to 40 obstacles, the top speed and the win, and leaves nothing to the next', () => {
  const match = new Match(0);
  match.press('up');
  match.press('start');
  match.fly(5000);
  expect(match.plain).toMatchObject({ phase: 'won', obstacles: { length: 40 }, snake: { length: 103 } });
  match.move();
  match.press('start');
  match.fly(20);
  expect(match.plain).toMatchObject({ phase: 'playing', best: 100 });
});

test.for([
  { mode: 'hard', keys: ['up', 'start'], moves: true },
  { mode: 'normal', keys: ['up', 'up', 'start'], moves: false },
])('after 128 moves without an apple in $mode mode, food goes elsewhere: $moves', ({ keys, moves }) => {
  const match = new Match(0);
  for (const key of keys) match.press(key);
  const { foods } = match.plain;
  match.circle(127);
  expect(match.plain).toMatchObject({ phase: 'playing', score: 0, foods });
  match.circle(1);
  expect(match.plain.foods.map((food, n) => food.x !== foods[n].x || food.y !== foods[n].y)).toEqual([moves, moves]);
});

test('the first foods depend on when START is pressed', () => {
  const firstFoods = Array.from({ length: 20 }, (_, beats) => {
    const match = new Match(beats * BEAT + 1000);
    match.press('start');
    return JSON.stringify(match.plain.foods);
  });
  expect(new Set(firstFoods).size).toBe(20);
});

test('a move takes the same cycles at every length', () => {
  const cabinet = new Cabinet(10);
  const durations = new Set();
  const state = cabinet.chip.design.signal('game_core.state');
  let started = 0;
  cabinet.watch([state], (changes) => {
    for (let n = 0; n < changes.length; n++) {
      const label = state.labels[changes.value(n, 0)];
      if (label === 'CHECK') started = changes.cycle(n);
      if (label === 'SPAWN' && started > 0) durations.add(changes.cycle(n) - started);
    }
  });
  cabinet.fly();
  expect(cabinet.score).toBe(100);
  // Eating saves the cycle that moves the tail.
  expect([...durations].sort()).toEqual([2, 3]);
});
