import { getChip } from '../../../model/game/chips.ts';
import { Board } from '../../../model/index.ts';

/** An arcade board with its timers shortened, whose presses are shortened to match and are kept as a script. */
export class Cabinet extends Board {
  events = [];

  constructor(timerShift) {
    super({ chip: getChip('arcade', timerShift) });
    this.keyCycles = 40 + (60_000 >> timerShift);
    this.on('frame', () => {
      this.lastFrame = this.picture;
    });
  }

  get state() {
    return this.peekLabel('game_core.state');
  }

  get script() {
    return { chip: this.chip, events: this.events, end: this.cycle };
  }

  /** Presses each button in turn, and waits until it would count again. */
  hit(...buttons) {
    for (const button of buttons) {
      this.flick(button);
      this.run(this.keyCycles);
    }
  }

  /** Lets the autopilot play until `isDone`, or until the game ends. */
  fly(isDone = () => false) {
    while (!isDone() && !['over', 'won'].includes(this.game.phase)) {
      const { tap, wait } = this.advise();
      if (tap) this.flick(tap);
      this.run(wait);
    }
  }

  flick(button) {
    const events = [
      { cycle: this.cycle, action: 'press', button },
      { cycle: this.cycle + 20, action: 'release', button },
    ];
    this.schedule(events);
    this.events.push(...events);
  }
}

/** Through every screen but the win, and out of each by every key that leaves it. */
export function tour(cabinet) {
  const reach = (state) => {
    if (!cabinet.runUntil('game_core.state', state)) throw new Error(`the tour did not reach ${state}`);
  };
  const crash = () => {
    cabinet.hit('start');
    reach('CRASH');
  };
  cabinet.run(45_000);
  cabinet.hit('up', 'start', 'up', 'left', 'start', 'down', 'down', 'start');
  cabinet.fly(() => cabinet.score === 4);
  reach('SCORE');
  cabinet.run(25_000);
  crash();
  cabinet.hit('select');
  crash();
  reach('BLAST');
  cabinet.hit('select');
  crash();
  reach('SCORE');
  cabinet.hit('select', 'down', 'start', 'select', 'start', 'start', 'select', 'start', 'reset');
  cabinet.run(1000);
  return cabinet;
}

/** Wins a game, and watches the fanfare out. */
export function win(cabinet, ...settings) {
  cabinet.hit(...settings);
  cabinet.fly();
  if (cabinet.state !== 'WON') throw new Error(`the autopilot lost at ${cabinet.score}`);
  cabinet.runUntil('jukebox.effect', 'NONE');
  return cabinet;
}
