// Random games, steered towards what has not been seen. Each starts from a moment at which an earlier game did
// something new, and is itself kept whenever it does.

import { type Button, SPARE_BUTTONS } from '../../board/buttons.ts';
import { CLOCK_HZ } from '../../board/clock.ts';
import { BUTTON_FOR } from '../../game/autopilot.ts';
import { numberOf } from '../../game/cells.ts';
import type { Register } from '../../kit/signal.ts';
import type { Mark } from '../compare/pair.ts';
import { rattle } from './common-scenarios.ts';
import { Dice } from './dice.ts';
import { ARROWS, type Player } from './player.ts';
import { crash } from './scenario.ts';

type Deed = (player: Player) => Promise<unknown>;

const DEEDS_IN_A_GAME = 12;
const MOST_KEPT = 4000;
/** Each value of a register this narrow is worth seeing. Of a wider one, only its length in bits is. */
const NARROW = 6;
const MOST_REGISTERS_WATCHED = 200;

function anyKey({ dice, isArcade }: Player): Button {
  return dice.pick(dice.oneIn(isArcade ? 4 : 16) ? SPARE_BUTTONS : ARROWS);
}

/** Mostly a key that does not end the game, so that games go on. */
function likelyKey(player: Player): Button {
  const { dice, openMoves } = player;
  return dice.oneIn(4) || openMoves.length === 0 ? anyKey(player) : BUTTON_FOR[dice.pick(openMoves)];
}

/** Presses the turn that eats, and leaves the next deed to fall in the middle of what follows. */
async function startToEat(player: Player): Promise<void> {
  const turn = await player.approachFood();
  await player.wait(player.dice.below(500));
  if (turn) player.tap(BUTTON_FOR[turn]);
}

async function shortlyBeforeAMove(player: Player): Promise<void> {
  const { dice } = player;
  await player.waitUntilBeforeMove(dice.pick([dice.below(24), dice.below(130), dice.duration(200_000)]));
}

/** Each with how often it is chosen. */
const DEEDS: readonly [weight: number, deed: Deed][] = [
  [4, (player) => player.wander(1 + player.dice.below(8))],
  [2, (player) => (player.isPlaying ? player.eat() : player.finish())],
  [3, (player) => startToEat(player).then(() => player.finish())],
  [1, startToEat],
  [2, (player) => player.hold([likelyKey(player)], player.dice.duration(30_000))],
  [2, (player) => shortlyBeforeAMove(player).then(() => player.hold([likelyKey(player)], 120))],
  [1, (player) => player.hold([likelyKey(player), anyKey(player), anyKey(player)], player.dice.duration(30_000))],
  [1, (player) => rattle(player, likelyKey(player))],
  [1, async (player) => player.pair.act(player.dice.pick(['press', 'release', 'release']), anyKey(player))],
  [2, (player) => player.finish()],
  [1, (player) => player.nextMove()],
  [1, (player) => player.wait(player.dice.duration(2 * CLOCK_HZ))],
  [1, (player) => (player.dice.oneIn(3) ? crash(player) : player.finish())],
  [1, (player) => (player.dice.oneIn(player.isPlaying ? 4 : 1) ? restart(player) : player.finish())],
];
const WEIGHTED_DEEDS = DEEDS.flatMap(([weight, deed]) => Array.from({ length: weight }, () => deed));

async function restart(player: Player): Promise<void> {
  await player.hold([player.isArcade && !player.dice.oneIn(4) ? 'start' : 'reset'], player.dice.duration(1000));
  if (player.dice.oneIn(3)) await rattle(player, anyKey(player));
  await (player.isArcade ? player.finish() : player.begin());
}

export class RandomGames {
  games = 0;
  private readonly player: Player;
  private readonly dice: Dice;
  private readonly kept: Mark[];
  private readonly seen = new Set<string | number>();
  /** Of the user's design, whose own counters and flags may lead to what the reference does not have. */
  private readonly registers: readonly Register[];

  constructor(player: Player, seed: number) {
    this.player = player;
    this.dice = new Dice(seed);
    this.kept = [player.pair.powerOn, ...player.milestones];
    const { registers } = player.pair.yours.chip.design;
    this.registers = registers.filter(({ memory, width }) => !memory && width <= 32).slice(0, MOST_REGISTERS_WATCHED);
  }

  async playOne(): Promise<void> {
    const { player, dice, kept } = this;
    player.dice = dice;
    // The newest moments are the least explored.
    player.pair.rewind(kept[dice.oneIn(2) ? dice.below(kept.length) : kept.length - dice.duration(kept.length)]);
    for (let n = 0; n < DEEDS_IN_A_GAME; n++) {
      await dice.pick(WEIGHTED_DEEDS)(player);
      if (!this.noteWhatIsNew()) continue;
      if (kept.length === MOST_KEPT) kept.splice(dice.below(kept.length), 1);
      kept.push(player.pair.mark());
    }
    await player.finish();
    this.games++;
  }

  /** Returns whether there was anything. */
  private noteWhatIsNew(): boolean {
    const { seen, player } = this;
    const { reference, yours, states, state } = player.pair;
    const { phase, head, heading, obstacles } = player.game;
    const before = seen.size;
    seen.add(`transitions ${states.count}`);
    seen.add(`${state} at ${reference.score}${obstacles.length > 0 ? ' among obstacles' : ''}`);
    seen.add(`${phase} in ${numberOf(head)} heading ${heading}`);
    for (const [n, register] of this.registers.entries()) {
      const value = yours.peek(register);
      seen.add((n << NARROW) + (register.width <= NARROW ? value : Math.clz32(value)));
    }
    return seen.size > before;
  }
}
