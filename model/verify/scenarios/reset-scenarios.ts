// The scenarios that show what a reset leaves in the registers.

import { BUTTON_FOR } from '../../game/autopilot.ts';
import { ARROWS, type Player } from './player.ts';
import { crash, range, type Scenario } from './scenario.ts';

/** A press that is too short to count at other times may count now, if the debouncer resets to "pressed". */
export const KEYS_AT_POWER_ON: Scenario = {
  name: 'keys at power-on',
  needsExactTiming: true,
  async play(player) {
    const keys = player.isArcade ? (['up', 'down', 'start'] as const) : ARROWS;
    const lengths = player.isArcade ? [1, 7, 8, 200] : [1, 7, 8, 14, 50, 90, 200];
    await player.each([0, 1, 7], async (delay) => {
      await player.wait(delay);
      await player.each(keys, (key) => player.each(lengths, (length) => player.pressAndSee([key], length)));
    });
  },
};

/** Resets, and plays enough to show whatever the reset has failed to clear. */
export async function resetAndPlay(player: Player, isThorough: boolean): Promise<void> {
  await player.hold(['reset'], player.dice.pick([1, 1, 2, 9, 1000]));
  await player.begin();
  await player.wander(1);
  if (!isThorough) return;
  await player.eat();
  await player.nextMove();
  await crash(player);
  await player.finish();
}

export const RESET: Scenario = {
  name: 'a reset at any moment',
  needsExactTiming: true,
  async play(player) {
    const { dice } = player;
    const atRandomMoments = (count: number, within: number): Promise<void> =>
      player.each(range(1, count), async (n) => {
        await player.wait(dice.below(within));
        if (dice.oneIn(4)) player.tap(dice.pick(ARROWS));
        await player.wait(dice.below(120));
        await resetAndPlay(player, n === count);
      });
    await atRandomMoments(16, 40_000);
    await player.reach(2);
    await player.branch(async () => {
      await crash(player);
      await atRandomMoments(6, 100_000);
    });
    player.tap(BUTTON_FOR[(await player.approachFood()) ?? 'NORTH']);
    await player.waitUntilBeforeMove(4);
    await player.onEachCycle(16, () => resetAndPlay(player, false));
    await atRandomMoments(24, 22_000);
    await player.reach(0);
    await player.waitUntilBeforeMove(4);
    await player.onEachCycle(5, () => resetAndPlay(player, false));
    await player.reach(12);
    await atRandomMoments(2, 1000);
    // The timer must start afresh, wherever the divider stood.
    await player.onEachCycle(10, async () => {
      await player.hold(['reset'], 1);
      await player.begin();
      await player.nextMove();
    });
  },
};
