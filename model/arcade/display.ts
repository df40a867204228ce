// Keeps the panel up to date. After reset it sets the MAX7219s up. After each change in the game it copies the
// picture, a row on each cycle, and then sends from the copy while the game goes on.
// A digit is two rows, n and n + 8, and takes 2,600 cycles. Only those that changed are sent, and then always digit 8.

import { concat, constant, lookup, type Module, mux, when } from '../kit/index.ts';

export function display(m: Module, { FC16 }: { FC16: boolean }): void {
  const changed = m.input('changed', 1);
  const resting = m.input('resting', 1);
  const reading = m.output('reading', 1);

  // To and from screens. While sending, y is the digit less one, or 11 to 15 for the set-up words.
  const y = m.outputReg('y', 4, 11);
  const pixels = m.input('pixels', 16);

  // To and from spi_driver
  const word = m.output('word', 16);
  const valid = m.output('valid', 1);
  const ready = m.input('ready', 1);

  const state = m.stateMachine('state', ['SEEK', 'SEND', 'LATCH', 'IDLE', 'COPY']);
  const shown = m.memory('shown', 16, 16, new Array(16).fill(0));
  const stale = m.reg('stale', 1, 1);
  const dirty = m.reg('dirty', 8, 0xff); // a bit for each digit
  const quadrant = m.reg('quadrant', 2, 3); // counts down: the farthest module's word goes first

  const digit = m.wire('digit', y.bits(2, 0));
  const setting_up = m.wire('setting_up', y.bit(3));

  // No decoding, intensity 2, scan all digits, leave shutdown, no display test.
  const setup_word = m.wire('setup_word', lookup(digit.sub(3), 16, [0x0900, 0x0a02, 0x0b07, 0x0c01], 0x0f00));

  // Our modules have their leftmost column in the low bit. FC-16 modules have it in the high bit, and chain leftwards.
  const row = m.wire('row', shown.read(concat(quadrant.bit(1), digit)));
  const half = m.wire('half', mux(quadrant.bit(0).ne(Number(FC16)), row.bits(7, 0), row.bits(15, 8)));
  const mirrored = m.wire('mirrored', concat(...[0, 1, 2, 3, 4, 5, 6, 7].map((n) => half.bit(n))));

  reading.assign(state.is('COPY').or(state.is('IDLE').and(stale)));
  word.assign(mux(setting_up, setup_word, concat(constant(4, 0), y.add(1), FC16 ? half : mirrored)));
  valid.assign(state.is('SEND'));

  m.always(() => {
    when(changed, () => stale.set(1));

    state.match({
      SEEK() {
        when(dirty.eq(0), () => state.goTo('IDLE'))
          .elseWhen(dirty.bit(digit).or(digit.eq(7)), () => state.goTo('SEND'))
          .otherwise(() => y.set(y.add(1)));
      },

      SEND() {
        when(ready, () => {
          quadrant.set(quadrant.sub(1));
          when(quadrant.eq(0), () => state.goTo('LATCH'));
        });
      },

      LATCH() {
        when(ready, () => {
          when(y.eq(7), () => dirty.set(0));
          y.set(y.add(1));
          when(digit.eq(7), () => state.goTo('IDLE')).otherwise(() => state.goTo('SEEK'));
        });
      },

      IDLE() {
        when(stale.and(resting), () => {
          stale.set(0);
          y.set(0);
          state.goTo('COPY');
        });
      },

      COPY() {
        shown.write(y, pixels);
        when(pixels.ne(shown.read(y)), () => dirty.set(dirty.or(constant(8, 1).shl(digit))));
        y.set(y.add(1));
        when(y.eq(15), () => state.goTo('SEEK'));
      },
    });
  });
}
