// What we know of a chip beyond its pins, and how a design is found to be one that we know.
// Nothing outside this folder names a signal inside a chip.

import { STATES as ARCADE_STATES } from '../arcade/arcade_core.ts';
import { STATES as SNAKE_STATES } from '../chip/game_core.ts';
import { counted } from '../counted.ts';
import { printable } from '../errors.ts';
import type { Design } from '../kit/design.ts';
import { labelsOf } from '../kit/labels.ts';
import { arcadeAutopilot } from './arcade-autopilot.ts';
import { readArcadeGame, readArcadeStatus } from './arcade-game.ts';
import type { Autopilot } from './autopilot.ts';
import type { Game, GameStatus, Peek, StateNames } from './game.ts';
import { snakeAutopilot } from './snake-autopilot.ts';
import { readSnakeGame, readSnakeStatus } from './snake-game.ts';

export interface Insides {
  /** The `datasheet` and `silicon` chips are of the family `snake`. */
  readonly family: 'snake' | 'arcade';
  /** The state machine that a viewer shows first, and steps by. */
  readonly mainState: string;
  /** The pulse with which the game's timer asks for a move. */
  readonly moveTick: string;
  /** The pulse that times the animation and the music, on a chip that has them. */
  readonly beat?: string;
  /** What a waveform shows unless asked otherwise. They stand still while the chip idles, so the skip still works. */
  readonly gameRegisters: readonly string[];
  readonly readGame: (peek: Peek) => Game;
  readonly readStatus: (peek: Peek) => GameStatus;
  readonly autopilot: Autopilot;
}

const MAIN_STATE = 'game_core.state';

/** A width in bits, or the least and the greatest that can be read. */
type Width = number | readonly [least: number, most: number];
const ANY: Width = [1, 32];
const POINTER: Width = [1, 10];

interface Family {
  /** Every signal that is read, by module. */
  readonly signals: Readonly<Record<string, Readonly<Record<string, Width>>>>;
  /** The memory that holds the body. It has a word for each value of `pointer`. */
  readonly body: { readonly memory: string; readonly width: number; readonly pointer: string };
  readonly states: readonly string[];
  /** The autopilot acts in this state, so it must keep its name. */
  readonly restingState: string;
  insides(states: StateNames, depth: number): Insides;
}

const SNAKE: Family = {
  signals: {
    game_core: { state: ANY, head: 8, heading: 2, food: 8, game_over: 1, first: POINTER },
    body_fifo: { write_ptr: POINTER, empty: 1 },
    game_timer: { count: ANY, period: ANY, game_tick: 1 },
    bcd_score: { tens: 4, units: 4 },
  },
  body: { memory: 'body_fifo.entry', width: 8, pointer: 'body_fifo.write_ptr' },
  states: SNAKE_STATES,
  restingState: 'IDLE',
  insides: (states, fifoDepth) => ({
    family: 'snake',
    moveTick: 'game_timer.game_tick',
    mainState: MAIN_STATE,
    gameRegisters: [
      'game_core.first',
      'body_fifo.write_ptr',
      'game_core.state',
      'game_core.game_over',
      'game_core.head',
      'game_core.heading',
      'game_core.food',
    ],
    readGame: (peek) => readSnakeGame(peek, { states, fifoDepth }),
    readStatus: readSnakeStatus,
    autopilot: (peek) => snakeAutopilot(peek, { states, fifoDepth }),
  }),
};

const ARCADE: Family = {
  signals: {
    game_core: { state: ANY, frame: ANY, playing: 1, hard: 1 },
    body_ring: { head: 8, tail: 8, head_ptr: POINTER, tail_ptr: POINTER },
    turn_queue: { heading: 2, upcoming: 2 },
    spawner: { wanted: ANY, food_a: 8, food_b: 8 },
    occupancy: { 'rows[0]': 16, 'rows[15]': 16 },
    pacer: { count: ANY, period: ANY, tick: 1 },
    event_latch: { pending: ANY },
    scoreboard: { best: ANY },
  },
  body: { memory: 'body_ring.moves', width: 2, pointer: 'body_ring.head_ptr' },
  states: ARCADE_STATES,
  restingState: 'PLAY',
  insides: (states, ringDepth) => ({
    family: 'arcade',
    beat: 'pacer.beat',
    moveTick: 'pacer.tick',
    mainState: MAIN_STATE,
    gameRegisters: [
      'game_core.state',
      'body_ring.head',
      'turn_queue.heading',
      'body_ring.tail',
      'body_ring.head_ptr',
      'body_ring.tail_ptr',
      'spawner.wanted',
      'spawner.food_b',
      'spawner.food_a',
    ],
    readGame: (peek) => readArcadeGame(peek, { states, ringDepth }),
    readStatus: (peek) => readArcadeStatus(peek, { states, ringDepth }),
    autopilot: (peek) => arcadeAutopilot(peek, { states, ringDepth }),
  }),
};

type Finding = { insides: Insides; whyNoInsides?: undefined } | { insides?: undefined; whyNoInsides: string };

/** A design is known by the names and widths of its signals, whatever its logic does with them. */
export function findInsides(design: Design): Finding {
  const name = printable(design.name);
  for (const family of [SNAKE, ARCADE]) {
    const needs = Object.entries(family.signals).flatMap(([module, widths]) =>
      Object.entries(widths).map(([signal, width]) => faultOf(design, `${module}.${signal}`, width)),
    );
    const faults = needs.filter((fault) => fault !== undefined);
    if (faults.length > needs.length / 2) continue;
    const found = faults[0] ?? fitFamily(design, family);
    return typeof found === 'string' ? { whyNoInsides: `${name} ${found}` } : { insides: found };
  }
  return { whyNoInsides: `${name} does not keep the registers of one of our chips` };
}

/** For a design that has all of a family's `signals`: its insides, or what else it lacks. */
function fitFamily(design: Design, { body, states: ourStates, restingState, insides }: Family): Insides | string {
  const depth = 2 ** design.signal(body.pointer).width;
  const fault = [0, depth - 1].map((n) => faultOf(design, `${body.memory}[${n}]`, body.width)).find(Boolean);
  const states = labelsOf(design.signal(MAIN_STATE)) ?? ourStates;
  if (!Object.values(states).includes(restingState)) return `has no state named ${restingState} in ${MAIN_STATE}`;
  return fault ?? insides(states, depth);
}

function faultOf(design: Design, name: string, width: Width): string | undefined {
  const signal = design.find(name);
  if (!signal) return `has no signal named ${name}`;
  const [least, most] = typeof width === 'number' ? [width, width] : width;
  if (signal.width >= least && signal.width <= most) return undefined;
  return `has ${counted(signal.width, 'bit')} in ${name}, not ${least === most ? least : `${least} to ${most}`}`;
}
