// The datasheet chip's game, written from its rules with arrays and arithmetic. It shares nothing with model/, and it
// never looks at the chip: from the presses alone it says what every refresh shows, and on which cycle it ends.

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const LONGEST_BODY = 32;
const FIRST_PICTURE = 37_191;
/** From the first cycle of a press to the first on which the game can act on it. */
const KEY_DELAY = 10;

const same = (one, other) => one.x === other.x && one.y === other.y;
const nextMicrosecond = (cycle) => 10 * Math.floor(cycle / 10) + 10;

/** Where food would land on a cycle. */
function randomCell(cycle) {
  let bits = 0xff;
  for (let n = 0; n < cycle % 255; n++) {
    bits = ((bits << 1) & 0xff) | (((bits >> 7) ^ (bits >> 5) ^ (bits >> 4) ^ (bits >> 3)) & 1);
  }
  return { x: bits >> 4, y: bits & 15 };
}

class Timer {
  microseconds = 500_000;
  last = 0;
  next = 5_000_000;

  /** The first cycle from `cycle` on at which a timed move is due. Earlier ones are lost. */
  dueFrom(cycle) {
    while (this.next + 1 < cycle) [this.last, this.next] = [this.next, this.next + 10 * this.microseconds];
    return this.next + 1;
  }

  speedUp(cycle) {
    this.dueFrom(cycle + 2);
    if (this.microseconds > 16_384) this.microseconds -= 16_384;
    this.next = Math.max(this.last + 10 * this.microseconds, nextMicrosecond(cycle));
  }
}

class Game {
  head = { x: 2, y: 8 };
  /** From the tail to the neck. */
  body = [{ x: 1, y: 8 }];
  food = { x: 3, y: 7 };
  heading = 'right';
  score = 0;
  isOver = false;
  timer = new Timer();

  /** Makes the move that starts on `cycle`. Returns the cycle on which drawing starts. */
  move(cycle, heading) {
    this.heading = heading;
    const ahead = { x: this.head.x + STEPS[heading][0], y: this.head.y + STEPS[heading][1] };
    // The body is checked a cell a cycle. Its tail is deadly, though it is about to move.
    const isOutside = Math.min(ahead.x, ahead.y) < 0 || Math.max(ahead.x, ahead.y) > 15;
    const hit = isOutside ? 0 : this.body.findIndex((cell) => same(cell, ahead));
    this.isOver = hit >= 0;
    if (this.isOver) return cycle + hit + 2;

    const moved = cycle + this.body.length + 3;
    const eats = same(ahead, this.food);
    const grows = eats && this.body.length < LONGEST_BODY;
    this.body = [...this.body.slice(grows ? 0 : 1), this.head];
    this.head = ahead;
    if (eats) {
      this.score = Math.min(this.score + 1, 99);
      this.food = randomCell(moved);
      this.timer.speedUp(moved);
    }
    return grows ? moved : moved + 1;
  }

  /** How long the chip takes to work out a word. */
  get scanCycles() {
    return this.isOver ? 1 : 16 * this.body.length;
  }

  /** Each of 8 rows is worked out, waits for the microsecond clock, and is sent as 4 words of 65 microseconds. */
  endOfRefresh(start) {
    let latch = start - 5;
    for (let row = 0; row < 8; row++) latch = nextMicrosecond(latch + 6 + this.scanCycles) + 2591;
    return latch;
  }

  get rows() {
    const rows = new Array(16).fill(this.isOver ? 0xffff : 0);
    for (const { x, y } of [this.head, ...this.body, this.food]) rows[y] |= 1 << x;
    return rows;
  }
}

/**
 * Every refresh that ends before cycle `end` of a game that starts at cycle 0.
 * `presses` are `{ cycle, button, hold }`, in order, and one ends before the next begins.
 */
export function expectedFrames(presses, end) {
  const game = new Game();
  const keys = presses
    .filter(({ hold }) => hold >= 8)
    .map(({ cycle, button }) => ({ from: cycle + KEY_DELAY, button }));
  const wantedAt = (cycle) => keys.findLast(({ from }) => from <= cycle)?.button ?? 'right';
  const frames = [];
  for (let cycle = FIRST_PICTURE; cycle < end; ) {
    frames.push({ cycle, score: game.score, rows: game.rows });
    if (game.isOver) break;
    const idle = cycle + 6 + game.scanCycles;
    const nextTurn = keys.find(({ from, button }) => from > idle && button !== game.heading)?.from ?? end;
    const start = wantedAt(idle) === game.heading ? Math.min(nextTurn, game.timer.dueFrom(idle)) : idle;
    cycle = game.endOfRefresh(game.move(start, wantedAt(start)));
  }
  return frames;
}
