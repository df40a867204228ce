// The LED panel, with its x-ray, and the same in words for a screen reader.

import { BOARD_SIDE, type Cell } from '../../../model/game/game.ts';
import { type Part, partsOf } from '../../../model/session/leds.ts';
import type { View } from '../../../model/session/protocol.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element, fill, setText } from '../app/dom.ts';
import { showsXray } from '../app/setting.ts';

export function mountPanel(board: BoardClient): void {
  const draw = (): void => {
    const { view } = board;
    showLeds(byId('panel'), view ? partsOf(view, showsXray.value).flat() : Array(BOARD_SIDE ** 2).fill('unlit'));
    byId('legend').hidden = !showsXray.value || !view?.game;
    if (view) describe(view);
  };
  board.on('view', draw);
  showsXray.follow(draw);
}

export function showLeds(parent: Element, parts: readonly Part[]): void {
  const make = () => element('i');
  fill(parent, parts, make, (led, part) => {
    const className = part === 'unlit' ? 'led' : part === 'lit' ? 'led lit' : `led lit ${part}`;
    if (led.className !== className) led.className = className;
  });
}

/** The apples are announced when they move. The head moves too often for that, so it is in the panel's name. */
function describe({ game }: View): void {
  const place = ({ x, y }: Cell): string => `column ${x + 1}, row ${y + 1}`;
  const isOn = game?.phase === 'playing' || game?.phase === 'paused';
  const snake = isOn ? `. The snake's head is at ${place(game.head)}, heading ${game.heading.toLowerCase()}` : '';
  byId('panel').ariaLabel = `The 16 by 16 LED panel${snake}`;
  setText('apples', isOn ? game.foods.map((food) => `Apple at ${place(food)}.`).join(' ') : '');
}
