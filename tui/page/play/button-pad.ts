// The board's buttons, and the switches beside them.

import type { BoardClient } from '../app/board-client.ts';
import { byId } from '../app/dom.ts';
import { notify } from '../app/notices.ts';
import { isMuted, type Setting, showsXray } from '../app/setting.ts';
import { onSwipe } from './swipe.ts';
import { isWelcoming } from './welcome.ts';

export function mountButtons(board: BoardClient): void {
  const buttons = [...document.querySelectorAll<HTMLElement>('[data-button]')];
  const tap = (button = ''): void => board.send({ type: 'tap', button });

  for (const button of buttons) {
    // An arrow acts as the finger lands. The others could end a game, so they wait for a whole click.
    const isArrow = button.matches('.pad *');
    button.onpointerdown = (event) => {
      if (isArrow && event.button === 0) tap(button.dataset.button);
    };
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    button.onclick = ({ detail }) => {
      if (!isArrow || detail === 0) tap(button.dataset.button);
    };
  }
  onSwipe(byId('panel'), (direction) => (isWelcoming.value ? byId('begin').click() : tap(direction)));

  mountSwitch('xray', showsXray);
  mountSwitch('mute', isMuted);
  byId('xray').addEventListener('click', () => {
    if (showsXray.value && board.view?.whyNoGame) notify(`There is no x-ray: ${board.view.whyNoGame}`);
  });
  byId('autopilot').onclick = () => board.send({ type: 'autopilot', on: !board.view?.autopilot });

  board.on('view', (view) => {
    for (const button of buttons) button.hidden = !view.buttons.some((name) => name === button.dataset.button);
    byId('autopilot').ariaPressed = String(view.autopilot);
    byId('mute').hidden = !view.hasSpeaker;
  });
}

function mountSwitch(id: string, setting: Setting<boolean>): void {
  byId(id).onclick = () => {
    setting.value = !setting.value;
  };
  setting.follow((isOn) => {
    byId(id).ariaPressed = String(isOn);
  });
}
