// Sends 16-bit words to the MAX7219 chain, high bit first, at four slow_clk pulses a bit: 650 cycles a word.
// It takes word on an edge in WAIT with valid high. ready is high again for at least one cycle after each word.
// MAX_CS stays low for as long as valid is high between words; its rise latches them.

import { concat, constant, type Module, when } from '../kit/index.ts';

export function spi_driver(m: Module): void {
  const slow_clk = m.input('slow_clk', 1);

  const word = m.input('word', 16);
  const valid = m.input('valid', 1);
  const ready = m.outputReg('ready', 1, 0);

  const MAX_DIN = m.outputReg('MAX_DIN', 1, 0);
  const MAX_CLK = m.outputReg('MAX_CLK', 1, 0);
  const MAX_CS = m.outputReg('MAX_CS', 1, 1);

  const state = m.stateMachine('state', ['WAIT', 'DATA', 'HOLD', 'RISE', 'FALL', 'DONE']);
  const shift = m.reg('shift', 16, 0);
  const bits_left = m.reg('bits_left', 5, 16);

  m.always(() => {
    when(state.is('WAIT'), () => {
      MAX_CS.set(valid.not());
      ready.set(valid.not());
      bits_left.set(16);
      when(valid, () => {
        shift.set(word);
        state.goTo('DATA');
      });
    }).elseWhen(slow_clk, () => {
      state.match({
        DATA() {
          MAX_DIN.set(shift.bit(15));
          state.goTo('HOLD');
        },
        HOLD() {
          state.goTo('RISE');
        },
        RISE() {
          MAX_CLK.set(1);
          state.goTo('FALL');
        },
        FALL() {
          MAX_CLK.set(0);
          shift.set(concat(shift.bits(14, 0), constant(1, 0)));
          bits_left.set(bits_left.sub(1));
          when(bits_left.eq(1), () => state.goTo('DONE')).otherwise(() => state.goTo('DATA'));
        },
        DONE() {
          ready.set(1);
          state.goTo('WAIT');
        },
      });
    });
  });
}
