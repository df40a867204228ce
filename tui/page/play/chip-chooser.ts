// Choosing a chip. That ends the game, so it takes a press on a card and never happens by a stray key.

import type { ChipName } from '../../../model/game/chips.ts';
import { CHIP_WORDS, wordsFor } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element, fill, setText } from '../app/dom.ts';
import type { Setting } from '../app/setting.ts';

export function mountChipChooser(
  board: BoardClient,
  chosen: Setting<ChipName>,
  choose: (chip: ChipName) => void,
): void {
  const dialog = byId<HTMLDialogElement>('chip-dialog');

  function showCards(list: string, chips: readonly ChipName[]): void {
    const make = () => element('button', { type: 'button' }, element('b'), element('small'));
    fill(byId(list), chips, make, (card, chip) => {
      card.dataset.chip = chip;
      card.ariaPressed = String(chip === chosen.value);
      setText(card.children[0], wordsFor(chip).title);
      setText(card.children[1], wordsFor(chip).summary);
      card.onclick = () => {
        dialog.close();
        if (chip !== chosen.value) choose(chip);
      };
    });
  }

  chosen.follow((chip) => {
    if (chip) setText('chip-title', wordsFor(chip).title);
    showCards('welcome-chips', Object.keys(CHIP_WORDS));
  });
  byId('choose-chip').onclick = () => {
    const isServed = document.body.classList.contains('served');
    showCards('dialog-chips', (isServed && board.view?.chips) || Object.keys(CHIP_WORDS));
    dialog.showModal();
  };
}
