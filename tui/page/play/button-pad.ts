// The board's buttons, and the switches beside them.

import type { Action, Button } from '../../../model/board/buttons.ts';
import { ARROW_KEYS, extraButtons } from '../../../model/session/keys.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId } from '../app/dom.ts';
import { notify } from '../app/notices.ts';
import { isMuted, type Setting, showsXray } from '../app/setting.ts';
import { onSwipe } from './swipe.ts';
import { isWelcoming } from './welcome.ts';

export function mountButtons(board: BoardClient): void {
  const buttons = [...document.querySelectorAll<HTMLElement>('[data-button]')];
  const send = (type: Action, button: Button): void => board.send({ type, button });

  for (const control of buttons) {
    const button = buttonOf(control);
    // An arrow acts as the finger lands. A spare input also stays down under it, as its design may debounce it.
    // The others could end a game, so they wait for a whole click.
    const onLanding = control.matches('.pad *') ? 'tap' : control.matches('.spare') ? 'press' : undefined;
    control.onpointerdown = (event) => {
      if (!onLanding || event.button !== 0) return;
      control.setPointerCapture(event.pointerId);
      send(onLanding, button);
    };
    if (onLanding === 'press') control.onlostpointercapture = () => send('release', button);
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    control.onclick = ({ detail }) => {
      if (!onLanding || detail === 0) send('tap', button);
    };
  }
  onSwipe(byId('panel'), (direction) => (isWelcoming.value ? byId('begin').click() : send('tap', direction)));

  mountSwitch('xray', showsXray);
  mountSwitch('mute', isMuted);
  byId('xray').addEventListener('click', () => {
    if (showsXray.value && board.view?.whyNoGame) notify(`There is no x-ray: ${board.view.whyNoGame}`);
  });
  byId('autopilot').onclick = () => board.send({ type: 'autopilot', on: !board.view?.autopilot });

  board.on('view', (view) => {
    const offered = [...ARROW_KEYS, 'reset', ...extraButtons(view)];
    for (const control of buttons) control.hidden = !offered.includes(buttonOf(control));
    byId('autopilot').ariaPressed = String(view.autopilot);
    byId('mute').hidden = !view.hasSpeaker;
  });
}

function buttonOf(control: HTMLElement): Button {
  return control.dataset.button as Button;
}

function mountSwitch(id: string, setting: Setting<boolean>): void {
  byId(id).onclick = () => {
    setting.value = !setting.value;
  };
  setting.follow((isOn) => {
    byId(id).ariaPressed = String(isOn);
  });
}
