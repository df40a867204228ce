// The line beside the panel: what is going on and what can be done now, in the terms of a keyboard or of a touch screen.

import type { Command, View } from '../../../model/session/protocol.ts';
import { promptOf, waitingText } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { capitalised, offer, setText } from '../app/dom.ts';
import { isMuted } from '../app/setting.ts';

/** While the user is typing somewhere, no key reaches the game. */
type Device = 'keyboard' | 'typing' | 'touch';

interface Advice {
  readonly text: string;
  /** The banner's button, and what it sends. */
  readonly label?: string;
  readonly commands?: readonly Command[];
}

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

function headlineOf(view: View): string {
  return sentences(promptOf(view)?.headline, view.paused && 'Clock stopped', view.replaying && 'Replaying');
}

function adviceFor(view: View, device: Device): Advice {
  const { note, paused, replaying, startButton } = view;
  const waiting = waitingText(view);
  if (waiting) return { text: sentences(waiting), label: 'Cancel', commands: [{ type: 'cancel' }] };
  if (view.verilog?.error) return { text: `${view.verilog.error}. The last good design runs on.` };
  if (paused) {
    const text = note ? sentences(note) : device === 'keyboard' ? 'Space runs it again.' : '';
    return { text, label: 'Run', commands: [{ type: 'resume' }] };
  }
  if (note) return { text: sentences(note) };
  if (replaying) return { text: 'Steer to take over.' };
  const prompt = promptOf(view);
  if (!prompt) return { text: adviceInPlay(view, device) };
  if (!startButton) return { text: '' };
  const text = sentences(device === 'keyboard' && prompt.keys, prompt.options);
  return { text, label: capitalised(prompt.next), commands: [{ type: 'tap', button: startButton }] };
}

function adviceInPlay({ autopilot, game, hasSpeaker, speed, best }: View, device: Device): string {
  if (hasSpeaker && speed !== 1 && !isMuted.value) return 'There is sound only in real time.';
  if (autopilot) return 'The autopilot is playing. Steer to take over.';
  if (device === 'typing') return 'Click the panel to give the keys to the game.';
  if (!game) return 'The arrows tap ui_in[3:0]. Pick a bit of ui_in to hold it low.';
  const isTouch = device === 'touch';
  const steering = isTouch ? 'Swipe over the panel, or use the arrow buttons.' : 'Steer with the arrow keys or WASD.';
  const isArcade = best !== undefined;
  return `Eat the apples. ${steering}${isArcade ? ` ${isTouch ? 'Start' : 'Enter'} pauses.` : ''}`;
}

/** The session's remarks are phrases. One that starts with a signal's name keeps its spelling. */
function sentences(...phrases: (string | false | undefined)[]): string {
  const given = phrases.flatMap((phrase) => phrase || []);
  return given.map((phrase) => `${phrase.replace(/^[a-z]+ (?!=)/, capitalised)}.`).join(' ');
}
