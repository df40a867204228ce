// The questions that are answered by typing: what to run until, which registers to list, and which signals to follow.

import { InputError, quote } from '../../model/errors.ts';
import type { View } from '../../model/session/protocol.ts';
import type { Controls } from './viewer-state.ts';
import { MOST_FOLLOWED } from './wave-view.ts';

export interface Question {
  readonly title: string;
  /** What Enter does, in a word. */
  readonly verb: string;
  examples(view: View): [typed: string, meaning: string][];
  /** It throws an `InputError`, and changes nothing, if the text makes no sense. */
  answer(controls: Controls, text: string): void;
}

export const QUESTIONS = {
  until: {
    title: 'Run until',
    verb: 'run',
    examples: ({ states, stateName }) => [
      ['uo_out', 'until it changes'],
      ['uio_out = 0x01', 'until it has a value'],
      ...states
        .slice(states.length >> 1, 1 + (states.length >> 1))
        .map((state): [string, string] => [`${stateName} = ${state}`, 'or the name of one']),
    ],
    answer({ state, send }, text) {
      const [, signal, value] = /^\s*([^\s=]+)(?:(?:\s*==?\s*|\s+)([^\s=]+))?\s*$/.exec(text) ?? [];
      if (signal === undefined) throw new InputError(`cannot read ${quote(text)}; write SIGNAL, or SIGNAL = VALUE`);
      // If the board refuses the command, the game stays stopped while the player reads why.
      state.resumesAfterDialog = false;
      send({ type: 'until', signal, value });
    },
  },
  find: {
    title: 'Find registers',
    verb: 'find',
    examples: () => [
      ['count ptr', 'those with either word in their name'],
      ['(nothing)', 'all of them again'],
    ],
    answer(controls, text) {
      Object.assign(controls.state, { sought: wordsOf(text.toLowerCase()), scroll: 0 });
      showInspector(controls, true);
    },
  },
  follow: {
    title: 'Follow signals in the waves',
    verb: 'follow',
    examples: () => [
      ['ui_in uo_out', `up to ${MOST_FOLLOWED} registers or wires`],
      ['(nothing)', 'the SPI pins again'],
    ],
    answer(controls, text) {
      const followed = wordsOf(text);
      if (followed.length > MOST_FOLLOWED)
        throw new InputError(`there is room for ${MOST_FOLLOWED} signals; name fewer`);
      Object.assign(controls.state, { followed, zoom: 0 });
      showInspector(controls, true);
    },
  },
} satisfies Record<string, Question>;

export function showInspector({ state, send }: Controls, on: boolean): void {
  state.inspector = on;
  send({ type: 'inspect', on });
}

function wordsOf(text: string): string[] {
  return text.match(/[^\s,]+/g) ?? [];
}
