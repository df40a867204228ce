// The first screen. It says what this is and labels the snake and the apple, and the game waits for the newcomer.

import type { Cell } from '../../../model/game/game.ts';
import type { View } from '../../../model/session/protocol.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element } from '../app/dom.ts';
import { Setting } from '../app/setting.ts';
import { currentTab } from '../app/tabs.ts';

export const isWelcoming = new Setting(true);

export function mountWelcome(board: BoardClient, play: () => void): void {
  isWelcoming.follow((isShown) => document.body.classList.toggle('welcoming', isShown));
  currentTab.follow((tab) => {
    if (tab !== 'play') isWelcoming.value = false;
  });
  byId('begin').onclick = () => {
    isWelcoming.value = false;
    play();
  };
  board.on('view', (view) => {
    if (isWelcoming.value) byId('callouts').replaceChildren(...calloutsOf(view));
  });
}

function calloutsOf({ game, picture }: View): HTMLElement[] {
  if (game?.phase !== 'playing' || picture[game.head.y][game.head.x] !== '#') return [];
  const tail = game.body.at(-1) ?? game.head;
  return [
    callout('↑ your snake', 'head', tail, 1),
    ...game.foods.map((food) => callout('↓ an apple', 'food', food, -1)),
  ];
}

function callout(text: string, className: string, { x, y }: Cell, side: number): HTMLElement {
  const label = element('span', { className }, text);
  for (const [name, value] of Object.entries({ x, y, side })) label.style.setProperty(`--${name}`, String(value));
  return label;
}
