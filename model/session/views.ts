// What clients are told of a board. The inspection derives from the chip's description, whichever chip it is.

import { cached } from '../cached.ts';
import { CHIP_NAMES } from '../game/chips.ts';
import type { Design } from '../kit/design.ts';
import { labelsOf } from '../kit/labels.ts';
import { type Memory, Register, type Signal, StateMachine, source } from '../kit/signal.ts';
import type { BoardHistory } from './board-history.ts';
import { MAIN_STATE } from './monitor.ts';
import type { Inspection, View } from './protocol.ts';
import type { RunControl } from './run-control.ts';
import type { Throttle } from './throttle.ts';

export function describe({ history, buttons, paused, note }: RunControl, throttle: Throttle, clients: number): View {
  const { board } = history;
  const { states } = outlineOf(board.chip.design).machines[0];
  return {
    type: 'view',
    chip: board.chip.name,
    chips: CHIP_NAMES,
    buttons: board.chip.buttons,
    hasSpeaker: board.chip.hasSpeaker,
    cycle: board.cycle,
    picture: board.picture.lines(),
    score: board.score,
    scoreBcd: board.scoreBcd,
    game: board.game,
    state: states[board.peek(MAIN_STATE)],
    states,
    paused,
    speed: throttle.speed,
    hertz: paused ? 0 : Math.round(throttle.hertz),
    autopilot: buttons.autopilot,
    replaying: history.isReplaying,
    waiting: buttons.waiting,
    note,
    clients,
  };
}

export function inspect({ board, monitor }: BoardHistory): Inspection {
  const { machines, modules, memories } = outlineOf(board.chip.design);
  const peek = (signal: Signal): number => board.peek(signal);
  return {
    machines: machines.map((machine) => ({ path: shortPath(machine), states: machine.states, value: peek(machine) })),
    modules: modules.map(([name, registers]) => ({
      name,
      registers: registers.map((register) => ({
        name: split(register).name,
        width: register.width,
        value: peek(register),
        labels: register.labels,
      })),
    })),
    memories: memories.map(({ memory, pointers }) => ({
      path: shortPath(memory),
      width: memory.width,
      words: memory.words.map(peek),
      pointers: pointers.map((pointer) => ({ name: split(pointer).name, value: peek(pointer) })),
    })),
    words: monitor.words,
    waves: monitor.points,
  };
}

const outlineOf = cached((design: Design) => {
  const main = design.signal(MAIN_STATE);
  const registers = design.registers.filter((register) => !register.memory);
  const mainFirst = [main as Register, ...registers];
  const names = new Set(mainFirst.map((register) => split(register).module));
  return {
    machines: [...new Set(mainFirst)].filter((register) => register instanceof StateMachine),
    modules: [...names].map((name) => [name, registers.filter((register) => split(register).module === name)] as const),
    memories: design.memories.map((memory) => ({ memory, pointers: pointersOf(memory, design) })),
  };
});

/** The registers that a memory's module can see and that are as wide as its address. */
function pointersOf(memory: Memory, design: Design): Signal[] {
  return design.signals.filter(
    (signal) =>
      split(signal).module === split(memory).module &&
      2 ** signal.width === memory.words.length &&
      source(signal) instanceof Register &&
      !labelsOf(signal) &&
      !memory.words.includes(signal as Register),
  );
}

/** A generate block, such as `key[0]`, counts as part of the name. */
function split({ path }: { path: string }): { module: string; name: string } {
  const parts = path.split('.');
  const depth = parts.slice(0, -1).findLastIndex((part) => !part.endsWith(']'));
  return { module: parts[depth] ?? '', name: parts.slice(depth + 1).join('.') };
}

function shortPath(named: { path: string }): string {
  const { module, name } = split(named);
  return `${module}.${name}`;
}
