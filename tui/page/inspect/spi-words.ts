// The last words sent to the panel, each with its meaning and, for a row of LEDs, those that it lights.

import { describeWord } from '../../../model/formats/spi-word.ts';
import { hex } from '../../../model/formats/text-records.ts';
import { rowSetBy } from '../../../model/session/leds.ts';
import type { Inspection } from '../../../model/session/protocol.ts';
import { byId, element, fill, setText } from '../app/dom.ts';
import { showLeds } from '../play/led-panel.ts';

export function showWords({ words }: Inspection): void {
  const make = () => element('li', {}, element('b'), element('span'), element('div', { className: 'bits' }));
  byId('words-card').hidden = words.length === 0;
  fill(byId('words'), words, make, ({ children: [number, meaning, leds] }, word) => {
    setText(number, hex(word, 4));
    setText(meaning, describeWord(word));
    showLeds(leds, rowSetBy(word));
  });
}
