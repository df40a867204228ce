// The line beside the panel: what is going on and what can be done now, in the terms of a keyboard or of a touch screen.

import type { Game } from '../../../model/game/game.ts';
import type { Command, View } from '../../../model/session/protocol.ts';
import { waitingText } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { offer, setText } from '../app/dom.ts';
import { isMuted } from '../app/setting.ts';

/** While the user is typing somewhere, no key reaches the game. */
type Device = 'keyboard' | 'typing' | 'touch';

interface Advice {
  readonly text: string;
  /** The banner's button, and what it sends. */
  readonly label?: string;
  readonly commands?: readonly Command[];
}

/** The phases in which the game waits for its player: a headline, and what the start button then does. */
const PHASES: Partial<Record<Game['phase'], { headline: string; next: string }>> = {
  title: { headline: 'Snake arcade.', next: 'Start' },
  paused: { headline: 'Game paused.', next: 'Go on' },
  over: { headline: 'Game over.', next: 'Play again' },
  won: { headline: 'You win!', next: 'Play again' },
};

export function mountBanner(board: BoardClient): void {
  const touchScreen = matchMedia('(pointer: coarse)');
  const isTyping = (): boolean => document.activeElement?.matches('.cm-editor *, input:not([type=range])') ?? false;
  const device = (): Device => (touchScreen.matches ? 'touch' : isTyping() ? 'typing' : 'keyboard');
  const draw = (): void => {
    if (!board.view) return;
    const { text, label, commands = [] } = adviceFor(board.view, device());
    const run = (): void => {
      for (const command of commands) board.send(command);
    };
    setText('headline', headlineOf(board.view));
    setText('advice', text);
    offer('banner-action', label ? { label, run } : undefined);
  };
  board.on('view', draw);
  isMuted.follow(draw);
  for (const change of ['focusin', 'focusout']) addEventListener(change, draw);
}

function headlineOf({ game, paused, replaying }: View): string {
  const phase = game && PHASES[game.phase]?.headline;
  return [phase, paused && 'Clock stopped.', replaying && 'Replaying.'].filter(Boolean).join(' ');
}

function adviceFor(view: View, device: Device): Advice {
  const { game, note, paused, replaying, startButton } = view;
  const waiting = waitingText(view);
  if (waiting) return { text: sentence(waiting), label: 'Cancel', commands: [{ type: 'cancel' }] };
  if (view.verilog?.error) return { text: `${view.verilog.error}. The last good design runs on.` };
  if (paused) {
    const text = note ? sentence(note) : device === 'keyboard' ? 'Space runs it again.' : '';
    return { text, label: 'Run', commands: [{ type: 'resume' }] };
  }
  if (note) return { text: sentence(note) };
  if (replaying) return { text: 'Steer to take over.' };
  const phase = game && PHASES[game.phase];
  if (!phase) return { text: adviceInPlay(view, device) };
  if (!startButton) return { text: '' };
  const key =
    device !== 'keyboard' ? '' : `Press ${startButton === 'reset' ? 'R' : 'Enter'} to ${phase.next.toLowerCase()}. `;
  const options = game.phase === 'title' ? 'Up switches hard mode, and down the music.' : '';
  return { text: (key + options).trim(), label: phase.next, commands: [{ type: 'tap', button: startButton }] };
}

function adviceInPlay({ autopilot, game, hasSpeaker, speed, best }: View, device: Device): string {
  if (hasSpeaker && speed !== 1 && !isMuted.value) return 'There is sound only in real time.';
  if (autopilot) return 'The autopilot is playing. Steer to take over.';
  if (device === 'typing') return 'Click the panel to give the keys to the game.';
  const isTouch = device === 'touch';
  const steering = isTouch ? 'Swipe over the panel, or use the arrow buttons.' : 'Steer with the arrow keys or WASD.';
  if (!game) return steering;
  const isArcade = best !== undefined;
  return `Eat the apples. ${steering}${isArcade ? ` ${isTouch ? 'Start' : 'Enter'} pauses.` : ''}`;
}

/** The session's remarks are phrases. One that starts with a signal's name keeps its spelling. */
function sentence(phrase: string): string {
  return `${phrase.replace(/^[a-z]+ (?!=)/, (word) => word[0].toUpperCase() + word.slice(1))}.`;
}
