// The arcade game, written from its rules with arrays. It shares nothing with model/.
// The rules do not say where food and obstacles land, only where they may, so it is told that and checks it.

import { expect } from 'vitest';

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' };

const same = (one, other) => one.x === other.x && one.y === other.y;
const has = (cells, cell) => cells.some((other) => same(other, cell));

export class PlainArcade {
  phase = 'title';
  hard = false;
  score = 0;
  best = 0;
  /** Head first. */
  snake = [];
  foods = [];
  obstacles = [];
  /** The rules that have come into play, so that a test can tell that it tried them. */
  seen = new Set();

  press(button) {
    if (button === 'select') {
      this.seen.add(`select when ${this.phase}`);
      Object.assign(this, { phase: 'title', snake: [], foods: [], obstacles: [] });
    } else if (button === 'start') {
      this.seen.add(`start when ${this.phase}`);
      if (this.phase === 'playing') this.phase = 'paused';
      else if (this.phase === 'paused') this.phase = 'playing';
      else this.begin();
    } else if (this.phase === 'playing') this.steer(button);
    else if (this.phase === 'title' && button === 'up') this.hard = !this.hard;
  }

  begin() {
    if (this.obstacles.length > 0) this.seen.add('new game after obstacles');
    const snake = [4, 3, 2].map((x) => ({ x, y: 8 }));
    Object.assign(this, { phase: 'playing', snake, heading: 'right', turns: [], score: 0, hunger: 0 });
    Object.assign(this, { foods: [], obstacles: [], obstaclesDue: 0 });
  }

  steer(direction) {
    const last = this.turns.at(-1) ?? this.heading;
    if (direction === last) return;
    if (direction === OPPOSITE[last]) this.seen.add('reversal');
    else if (this.turns.length === 2) this.seen.add('third turn');
    else this.turns.push(direction);
  }

  /** Microseconds to the next move, when the chip's times are halved `shift` times. */
  period(shift) {
    return (249_999 >> shift) - Math.min(this.score, 74) * (2048 >> shift) + 1;
  }

  tick() {
    if (this.turns.length === 2) this.seen.add('two turns');
    this.heading = this.turns.shift() ?? this.heading;
    const [dx, dy] = STEPS[this.heading];
    const ahead = { x: this.snake[0].x + dx, y: this.snake[0].y + dy };
    const eats = has(this.foods, ahead);
    const rest = eats ? this.snake : this.snake.slice(0, -1);
    if (Math.min(ahead.x, ahead.y) < 0 || Math.max(ahead.x, ahead.y) > 15) return this.die('wall');
    if (has(rest, ahead)) return this.die('body');
    if (has(this.obstacles, ahead)) return this.die('obstacle');
    if (has(this.snake, ahead)) this.seen.add('following the tail');
    this.snake = [ahead, ...rest];
    if (eats) this.eat(ahead);
    else if (++this.hunger % 128 === 0 && this.hard) {
      this.seen.add('spoilt food');
      this.foods = [];
    }
  }

  die(cause) {
    this.seen.add(`death by ${cause}`);
    this.phase = 'over';
  }

  eat(food) {
    this.foods = this.foods.filter((other) => !same(other, food));
    this.hunger = 0;
    this.score++;
    this.best = Math.max(this.best, this.score);
    if (this.hard) this.obstaclesDue = Math.min(40, Math.floor(this.score / 2));
    if (this.score === 100) this.phase = 'won';
  }

  /** Takes the chip's word for what is new, once it has checked that the rules allow it. */
  adopt({ foods, obstacles }) {
    if (this.phase === 'title') return;
    const built = obstacles.filter((cell) => !has(this.obstacles, cell));
    expect([foods.length, obstacles.length]).toEqual([2, this.obstaclesDue]);
    expect(this.foods.filter((cell) => !has(foods, cell))).toEqual([]);
    expect(this.obstacles.filter((cell) => !has(obstacles, cell))).toEqual([]);
    expect(built.filter(({ x, y }) => x === this.snake[0].x || y === this.snake[0].y)).toEqual([]);
    const cells = [...this.snake, ...foods, ...obstacles];
    expect(new Set(cells.map(({ x, y }) => 16 * y + x)).size).toBe(cells.length);
    Object.assign(this, { foods, obstacles });
  }

  /** The two pictures that play may show: with the food, and without. */
  get pictures() {
    return [this.foods, []].map((foods) => {
      const rows = new Array(16).fill(0);
      for (const { x, y } of [...this.snake, ...this.obstacles, ...foods]) rows[y] |= 1 << x;
      return rows.join();
    });
  }
}
