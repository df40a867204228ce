// The arcade chip's scenarios in which two things happen on the same cycle, or nearly.

import type { Button } from '../../board/buttons.ts';
import { BUTTON_FOR } from '../../game/autopilot.ts';
import { type ArcadePlayer, BEAT, REARM } from './arcade-player.ts';
import { MOVING, Stuck } from './player.ts';
import { range, type Scenario } from './scenario.ts';

export const REPEATED_PRESS: Scenario<ArcadePlayer> = {
  name: 'a second press',
  needsExactTiming: true,
  async play(player) {
    await player.reach(0);
    await player.each(range(6, 10), async (length) => {
      for (const button of ['start', 'select', 'up', 'down'] as const) {
        await player.hold([button], length);
        await player.watch(1);
      }
    });
    await player.branch(async () => {
      await player.hold(['start'], 2 * REARM);
      await player.wait(REARM / 2);
      await player.hold(['left'], 100);
      await player.wait(REARM / 2 + 1000);
      await player.push('start');
    });
    await player.hold(['start'], 100);
    await player.each([20, 1000, REARM / 2], (gap) => player.wait(gap).then(() => player.push('start')));
    await player.wait(REARM - 30);
    await player.onEachCycle(60, () => player.push('start'));
  },
};

export const KEY_AND_TIMER: Scenario<ArcadePlayer> = {
  name: 'a key as the timer expires',
  needsExactTiming: true,
  async play(player) {
    const sweep = (cycles: number, keys: readonly (readonly Button[])[]): Promise<void> =>
      player.onEachCycle(cycles, () => player.each(keys, (chord) => player.pressAndSee(chord, 20)));
    await player.branch(async () => {
      await player.wait(BEAT - 16);
      await sweep(32, [['start'], ['up']]);
    });
    await player.reach(0);
    await player.each([[], ['down'], ['down', 'right']] as const, async (queued) => {
      for (const button of queued) await player.push(button);
      await player.waitUntilBeforeMove(16);
      await sweep(10, [['up'], ['left'], ['up', 'left']]);
    });
    player.tap(BUTTON_FOR[(await player.approachFood()) ?? 'NORTH']);
    await player.waitUntilBeforeMove(16);
    await sweep(24, [['start'], ['select'], ['up'], ['left']]);
  },
};

export const APPLE_ON_A_BEAT: Scenario<ArcadePlayer> = {
  name: 'an apple on a beat',
  needsExactTiming: true,
  async play(player) {
    await player.reach(1);
    const turn = await player.approachFood();
    if (!turn) throw new Stuck();
    await player.push(BUTTON_FOR[turn]);
    await player.push('start');
    // The end of a pause restarts the timer but not the beat, so it can put the next move anywhere among the beats.
    const scout = player.pair.scout();
    scout.tap('start');
    scout.runUntil(player.pair.mainState.path, MOVING);
    const move = scout.cycle;
    scout.runUntil(scout.chip.insides?.beat as string, 1);
    await player.wait(BEAT + scout.cycle - move - 30);
    await player.each(range(0, 6), async (tens) => {
      await player.wait(10 * tens);
      player.tap('start');
      await player.waitUntilBeforeMove(32);
      await player.branch(() => player.finish());
      // A key has the display copy the picture, which holds the move back by up to 18 cycles.
      await player.onEachCycle(20, async () => {
        player.tap('down');
        await player.nextMove();
        await player.watch(1);
      });
    });
  },
};
