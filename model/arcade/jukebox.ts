// Chooses the note to play. A tune has a note for every two beats, an eighth of a second.
// An effect starts at once and drowns the background loop, which keeps its place in time underneath.

import { lookup, type Module, mux, select, when } from '../kit/index.ts';
import { __, A3, A4, B3, C4, C5, C6, D4, E3, E4, E5, F3, F4, G3, G4, G5, NOTES } from './note.ts';

export function jukebox(m: Module): void {
  const beat = m.input('beat', 1);
  const clear = m.input('clear', 1);
  const hush = m.input('hush', 1);
  const looping = m.input('looping', 1);
  const ate = m.input('ate', 1);
  const lost = m.input('lost', 1);
  const won = m.input('won', 1);
  const note = m.outputReg('note', 4, __, NOTES);

  // biome-ignore format: a bar on each line
  const LOOP = [
    A3, __, E4, A3, __, C4, E4, __,
    A3, __, E4, A3, G4, __, E4, __,
    F3, __, C4, F3, __, A3, C4, __,
    G3, __, D4, G3, F4, __, D4, __,
    A3, __, E4, A3, __, C4, E4, __,
    A4, __, G4, E4, __, D4, C4, __,
    F3, __, A3, C4, F4, __, E4, D4,
    E3, __, B3, __, E4, D4, B3, __,
  ];
  const DIRGE_TUNE = [E5, E5, C5, __, A4, __, F4, F4, E4, D4, C4, B3, A3, A3, A3, __];
  const FANFARE_TUNE = [C4, E4, G4, C5, __, G4, C5, E5, __, C5, E5, G5, C6, C6, C6, __];

  const effect = m.stateMachine('effect', ['NONE', 'BITE', 'DIRGE', 'FANFARE']);
  const effect_beat = m.reg('effect_beat', 5, 0);
  const loop_beat = m.reg('loop_beat', 7, 0);

  const effect_ends = m.wire('effect_ends', mux(effect.is('BITE'), effect_beat.eq(2), effect_beat.eq(31)));

  function cue(next: (typeof effect.states)[number]): void {
    effect.goTo(next);
    effect_beat.set(0);
  }

  m.always(() => {
    when(clear.or(hush), () => cue('NONE'))
      .elseWhen(won, () => cue('FANFARE'))
      .elseWhen(lost, () => cue('DIRGE'))
      .elseWhen(ate, () => cue('BITE'))
      .elseWhen(beat.and(effect.is('NONE').not()), () => {
        when(effect_ends, () => cue('NONE')).otherwise(() => effect_beat.set(effect_beat.add(1)));
      });

    when(clear, () => loop_beat.set(0)).elseWhen(beat.and(looping), () => loop_beat.set(loop_beat.add(1)));

    note.set(
      select(effect, 4, [
        mux(looping, lookup(loop_beat.bits(6, 1), 4, LOOP), __), // NONE
        lookup(effect_beat.bit(1), 4, [G5, C6]), // BITE
        lookup(effect_beat.bits(4, 1), 4, DIRGE_TUNE), // DIRGE
        lookup(effect_beat.bits(4, 1), 4, FANFARE_TUNE), // FANFARE
      ]),
    );
  });
}
