// Holds one-cycle pulses until the game can act on them: when it is resting and the display is not reading it.
// So no key or tick is lost, and no picture is half old and half new. Each event is then high for one cycle.

import { type Module, mux } from '../kit/index.ts';

export function event_latch(m: Module): void {
  const raised = m.input('raised', 6);
  const resting = m.input('resting', 1);
  const reading = m.input('reading', 1);
  const events = m.output('events', 6);

  const pending = m.reg('pending', 6, 0);
  const delivers = m.wire('delivers', resting.and(reading.not()));

  events.assign(mux(delivers, pending, 0));

  m.always(() => pending.set(mux(delivers, raised, pending.or(raised))));
}
