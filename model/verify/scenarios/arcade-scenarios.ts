// The scenarios for the arcade chip. The quick ones come first.

import type { Button } from '../../board/buttons.ts';
import { hasCell } from '../../game/cells.ts';
import { BOARD_SIDE } from '../../game/game.ts';
import { type ArcadePlayer, BEAT, HARD, WITH_MUSIC } from './arcade-player.ts';
import { APPLE_ON_A_BEAT, KEY_AND_TIMER, REPEATED_PRESS } from './arcade-timing-scenarios.ts';
import * as common from './common-scenarios.ts';
import { ARROWS } from './player.ts';
import { KEYS_AT_POWER_ON, RESET, resetAndPlay } from './reset-scenarios.ts';
import { chordsOf, crash, inEachCrash, range, type Scenario } from './scenario.ts';
import { firstMoveOf, turnsFrom, waysFrom } from './ways.ts';

const ARCADE_KEYS: readonly Button[] = [...ARROWS, 'start', 'select'];
/** The flashing and the blast, which come before the score. */
const DEATH_BEATS = 24;
/** The frame counter wraps after this, and the loop of music after twice as many. */
const FRAMES = 64;
const WINNING_APPLE = 100;
/** In hard mode, the food goes elsewhere after this many moves without an apple. */
const SPOILS_AFTER = 128;

/** A branch in each screen but the win. */
async function inEachScreen(player: ArcadePlayer, variant: string, play: () => Promise<unknown>): Promise<void> {
  const steps = [
    () => player.watch(1),
    () => player.reach(1, variant),
    () => player.push('start'),
    () => player.push('start').then(() => crash(player)),
    () => player.watch(10),
    () => player.watch(DEATH_BEATS - 8),
  ];
  player.pair.rewind(player.pair.powerOn);
  for (const step of steps) {
    await step();
    await player.branch(play);
  }
}

/** Pushes each key in a branch of its own, and looks at the screens that follow. */
function pushEachKey(player: ArcadePlayer): Promise<void> {
  return player.each(ARCADE_KEYS, async (button) => {
    await player.push(button);
    await player.finish();
    for (const next of ['start', 'select', 'start'] as const) await player.push(next);
    await player.finish();
  });
}

const TITLE: Scenario<ArcadePlayer> = {
  name: 'the title and its settings',
  async play(player) {
    await player.watch(FRAMES + 2);
    for (const button of ['up', 'down', 'up', 'down'] as const) {
      await player.push(button);
      await player.watch(1);
      await player.branch(() => player.push('start').then(() => player.finish()));
    }
  },
};

const QUEUED_TURNS: Scenario<ArcadePlayer> = {
  name: 'queued turns',
  async play(player) {
    await player.reach(0);
    await player.goTo(({ head }) => head.x === 7 && head.y === 8);
    for (let round = 0; round < 2; round++) {
      await player.each(range(0, 4 ** 3 - 1), async (keys) => {
        for (const shift of [0, 2, 4]) await player.push(ARROWS[(keys >> shift) & 3]);
        await player.finish();
        if (keys % 5 === 0) await player.finish();
      });
      await player.move(turnsFrom(player.game.heading)[0]);
    }
  },
};

const PAUSE: Scenario<ArcadePlayer> = {
  name: 'pause',
  async play(player) {
    await player.reach(3);
    // The mark covers part of the other half, so the snake is taken through the rows that it may cover.
    for (const row of [...range(0, BOARD_SIDE - 1), 8, 7]) {
      await player.goTo(({ head }) => head.y === row && head.x === [3, 6, 9, 13][row % 4]);
      await player.branch(async () => {
        await player.push('start');
        await player.watch(4);
        await player.push('down');
        await player.push('start');
        await player.finish();
      });
    }
  },
};

const EVERY_SCREEN: Scenario<ArcadePlayer> = {
  name: 'each key in each screen',
  play: (player) =>
    inEachScreen(player, WITH_MUSIC, async () => {
      await pushEachKey(player);
      await player.hold(['reset'], 1);
      await player.watch(2);
    }),
};

const MENU_CHORDS: Scenario<ArcadePlayer> = {
  name: 'chords with START and SELECT',
  play: (player) =>
    inEachScreen(player, '', () =>
      player.each(
        chordsOf(ARCADE_KEYS).filter((chord) => chord.length === 2 || player.dice.oneIn(8)),
        (chord) => player.pressAndSee(chord, 300),
      ),
    ),
};

const MUSIC: Scenario<ArcadePlayer> = {
  name: 'the music',
  async play(player) {
    await player.reach(1, WITH_MUSIC);
    await player.push('start');
    await player.watch(3);
    await player.push('start');
    const end = player.pair.cycle + (2 * FRAMES + 4) * BEAT;
    while (player.isPlaying && player.pair.cycle < end) await starve(player, 1);
    await player.branch(() => crash(player).then(() => player.watch(2 * DEATH_BEATS)));
    await player.push('select');
    await player.push('start');
    await player.finish();
  },
};

const DEATH: Scenario<ArcadePlayer> = {
  name: 'death and the score',
  async play(player) {
    // Between them these show every digit.
    for (const apples of range(0, 9)) {
      await player.reach(apples);
      await crash(player);
      await player.watch(DEATH_BEATS + (apples === 1 ? FRAMES : 1));
    }
    // The best score stays through a worse game, an equal one and a better one.
    await player.reach(2);
    for (const apples of [1, 2, 3, 0]) {
      await crash(player);
      await player.watch(DEATH_BEATS + 18);
      await player.push('start');
      for (let n = 0; n < apples; n++) await player.eat();
    }
  },
};

/** Goes round the panel without eating. */
async function starve(player: ArcadePlayer, moves: number): Promise<void> {
  for (let n = 0; n < moves && player.isPlaying; n++) {
    const { game } = player;
    const goals = [...waysFrom(game, true)].filter(({ head }) => !hasCell(game.foods, head));
    await player.move(firstMoveOf(goals[goals.length - 1]));
  }
}

const HUNGER: Scenario<ArcadePlayer> = {
  name: 'food that spoils',
  async play(player) {
    await player.reach(1);
    await starve(player, SPOILS_AFTER + 2);
    await player.reach(0, HARD);
    await starve(player, SPOILS_AFTER + 2);
    await player.push('select');
    await player.push('start');
    await starve(player, SPOILS_AFTER + 2);
    // An apple on the very move on which the food would have spoiled.
    await player.reach(1, HARD);
    for (let moves = 0; moves <= SPOILS_AFTER && player.isPlaying; moves++) {
      const { game } = player;
      const ways = [...waysFrom(game, true)];
      const toFood = ways.find(({ head, moves }) => moves > 0 && hasCell(game.foods, head));
      await (toFood && moves + toFood.moves >= SPOILS_AFTER ? player.move(firstMoveOf(toFood)) : starve(player, 1));
    }
    await player.finish();
  },
};

const HARD_MODE: Scenario<ArcadePlayer> = {
  name: 'hard mode',
  async play(player) {
    for (const apples of [3, 20, 84]) {
      await player.reach(apples, HARD);
      await player.wander(12, () => inEachCrash(player, () => player.watch(1)));
      await player.branch(() => player.push('start').then(() => player.watch(4)));
      await player.branch(() => resetAndPlay(player, false));
      await crash(player);
      await player.watch(DEATH_BEATS + 1);
      await player.push('start');
      await player.finish();
    }
  },
};

const WIN: Scenario<ArcadePlayer> = {
  name: 'the speed-up and the win',
  async play(player) {
    await player.reach(WINNING_APPLE);
    await pushEachKey(player);
    await player.watch(FRAMES + 2);
    await player.push('start');
    await player.eat();
    await crash(player);
    await player.watch(DEATH_BEATS + 18);
    await resetAndPlay(player, true);
    await player.watch(DEATH_BEATS);
    for (const apples of [10, 21, 54, 87, 99]) {
      await player.reach(apples);
      await player.branch(() => player.push('start').then(() => player.watch(1)));
      await crash(player);
      await player.watch(DEATH_BEATS + 1);
    }
  },
};

export const ARCADE_SCENARIOS: readonly Scenario<ArcadePlayer>[] = [
  common.START,
  common.EACH_TURN,
  TITLE,
  common.REVERSAL,
  QUEUED_TURNS,
  common.CHORDS,
  common.BOUNCE,
  REPEATED_PRESS,
  common.EATING,
  MUSIC,
  PAUSE,
  common.EACH_WALL,
  common.BITING_ITSELF,
  DEATH,
  EVERY_SCREEN,
  MENU_CHORDS,
  common.THE_CARRY,
  common.UNUSED,
  KEYS_AT_POWER_ON,
  RESET,
  KEY_AND_TIMER,
  APPLE_ON_A_BEAT,
  HUNGER,
  common.EVERY_CELL,
  WIN,
  HARD_MODE,
  common.LONG_WAIT,
];
