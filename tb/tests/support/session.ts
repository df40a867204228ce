import { EventEmitter, once } from 'node:events';
import { onTestFinished } from 'vitest';
import { chipOf } from '../../../model/game/chips.ts';
import { Design } from '../../../model/kit/design.ts';
import { constant } from '../../../model/kit/index.ts';
import { Session } from '../../../model/session/session.ts';

/** Keeps all the messages that it is given. `next` reads on from where it last stopped. */
export function mailbox() {
  const messages = [];
  const arrivals = new EventEmitter();
  let read = 0;
  const next = async (type, isWanted = () => true) => {
    for (const signal = AbortSignal.timeout(60_000); ; await once(arrivals, 'message', { signal })) {
      while (read < messages.length) {
        const message = messages[read++];
        if (message.type === type && isWanted(message)) return message;
      }
    }
  };
  return { messages, next, receive: (message) => arrivals.emit('message', messages.push(message)) };
}

/** A session in this process, with one client, once it has stopped at `at`. */
export async function stoppedSession(script, options = {}) {
  const session = new Session(script, { at: script.end, ...options });
  const { messages, next, receive } = mailbox();
  const link = session.join(receive);
  onTestFinished(link.close);
  const send = (...commands) => {
    for (const command of commands) link.send(command);
  };
  /** Sends `commands`, and gives the view once they have all been obeyed. */
  const after = async (...commands) => {
    send(...commands, { type: 'peek', signals: [] });
    await next('values');
    send({ type: 'listen', on: false });
    return next('view');
  };
  const refusal = async (command) => {
    send(command);
    return (await next('error')).message;
  };
  return { session, messages, next, send, after, refusal, view: await after() };
}

/** A chip of a user's own. `describe` is given the module and `ui_in`, and returns `uo_out`. */
export function ownChip(describe, name = 'tt_um_mine') {
  const design = new Design(name, (m) => {
    m.input('ena', 1);
    m.input('uio_in', 8);
    m.output('uo_out', describe(m, m.input('ui_in', 8)));
    m.output('uio_out', constant(8, 0));
    m.output('uio_oe', constant(8, 0));
  });
  return chipOf(design);
}

export const noRegisters = () => ownChip((_, ui_in) => ui_in.not());

/** Its pins change on every cycle, and it writes each count to a memory of `depth` words. */
export function counterChip(depth = 4) {
  return ownChip((m) => {
    const count = m.reg('count', 24, 0);
    const log = m.memory('log', 24, depth);
    m.always(() => {
      count.set(count.add(1));
      log.write(count.bits(Math.log2(depth) - 1, 0), count);
    });
    return count.bits(7, 0);
  });
}

/** It has 600 registers, in instances whose names clash, and a machine with 200 states. */
export function crowdedChip() {
  const cell = (m) => {
    const registers = Array.from({ length: 100 }, (_, n) => m.reg(`a_register_with_a_long_name_${n}`, 1 + (n % 32), 0));
    m.always(() => {
      for (const register of registers) register.set(register.add(1));
    });
  };
  return ownChip((m) => {
    const phase = m.stateMachine(
      'phase',
      Array.from({ length: 200 }, (_, n) => `PHASE_${n}`),
    );
    m.always(() => phase.set(phase.add(1)));
    for (let n = 0; n < 6; n++)
      m.instance(`a_rather_long_bank_name_${n}`, (bank) => bank.instance('cell', cell, {}), {});
    return phase;
  });
}
