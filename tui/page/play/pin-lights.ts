// The chip's pins, for a design whose game is not known. It may not drive the panel at all, and then its pins are all
// there is to see. Each input is also a switch.

import { hex } from '../../../model/formats/text-records.ts';
import { bitsOf } from '../../../model/session/leds.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element, fill, setText } from '../app/dom.ts';

export function mountPinLights(board: BoardClient): void {
  const makePort = () => element('div', {}, element('span'), element('div'), element('b'));
  board.on('view', ({ game, pins, held }) => {
    byId('pins').hidden = game !== undefined;
    if (game) return;
    fill(byId('pins'), Object.entries(pins), makePort, ({ children: [title, lights, number] }, [port, value]) => {
      const isInput = port === 'ui_in';
      const makeLight = () => (isInput ? element('button', { type: 'button' }) : element('span'));
      setText(title, port);
      setText(number, hex(value, 2));
      fill(lights, bitsOf(value), makeLight, (light, level, n) => {
        const bit = 7 - n;
        setText(light, level === 'lit' ? '1' : '0');
        light.className = level === 'lit' ? 'high' : '';
        light.title = `${port}[${bit}]`;
        if (!isInput) return;
        const button = `key${bit}`;
        const isHeld = held.some((each) => each === button);
        light.ariaLabel = `Hold ui_in[${bit}] low`;
        light.ariaPressed = String(isHeld);
        // A tap ends with the button up, whether it was this client or a script that held it.
        light.onclick = () => board.send({ type: isHeld ? 'tap' : 'press', button });
      });
    });
  });
}
