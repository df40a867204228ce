// Every key of the viewer. This one table drives the keyboard, the help and the hints on screen.

import type { Button } from '../../model/board/buttons.ts';
import { CHIP_NAMES } from '../../model/game/chips.ts';
import { type Command, SPEEDS, type Speed, UNITS, type View } from '../../model/session/protocol.ts';
import type { ViewerState } from './viewer-state.ts';

export interface Controls {
  readonly state: ViewerState;
  send(command: Command): void;
  saveTrace(): void;
  quit(): void;
}

export interface Binding {
  readonly group: 'Play' | 'Time' | 'Look' | 'Other';
  readonly keys: readonly string[];
  readonly label: string;
  readonly help: string;
  /** What the play view and the inspector say of the key, if they show it. */
  readonly playHint?: string;
  readonly benchHint?: string;
  /** The key exists only on chips that have this button. */
  readonly button?: Button;
  /** Holding the key down does it again and again. */
  readonly repeats?: true;
  /** `index` is the key's place in `keys`. */
  act(controls: Controls, index: number): void;
}

const STEERING = ['left', 'up', 'down', 'right'] as const;

function buttonKey(key: string, label: string, button: Button, help: string, playHint: string): Binding {
  return { group: 'Play', keys: [key], label, help, playHint, button, act: (c) => c.send({ type: 'tap', button }) };
}

function changeSpeed({ state, send }: Controls, faster: boolean): void {
  const size = (speed: Speed): number => (speed === 'max' ? Number.POSITIVE_INFINITY : speed);
  const now = size(state.view.speed);
  const speed = faster ? SPEEDS.find((next) => size(next) > now) : SPEEDS.findLast((next) => size(next) < now);
  if (speed !== undefined) send({ type: 'speed', speed });
}

const BINDINGS: readonly Binding[] = [
  {
    group: 'Play',
    keys: [...STEERING, 'a', 'w', 's', 'd'],
    label: '←↑↓→ or WASD',
    help: 'steer',
    playHint: 'steer',
    act: ({ send }, index) => send({ type: 'tap', button: STEERING[index % STEERING.length] }),
  },
  buttonKey('enter', 'Enter', 'start', 'START: begin or pause', 'start, pause'),
  buttonKey('backspace', 'Backspace', 'select', 'SELECT: to the title', 'title'),
  buttonKey('r', 'r', 'reset', 'reset the chip', 'reset'),
  {
    group: 'Play',
    keys: ['o'],
    label: 'o',
    help: 'autopilot on or off',
    act: ({ state, send }) => send({ type: 'autopilot', on: !state.view.autopilot }),
  },
  {
    group: 'Time',
    keys: ['space', 'p'],
    label: 'Space',
    help: 'stop or run the clock',
    playHint: 'stop the clock',
    benchHint: 'run',
    act: ({ state, send }) => send({ type: state.view.paused ? 'resume' : 'pause' }),
  },
  {
    group: 'Time',
    keys: [',', '.'],
    label: ', .',
    help: 'step back, forwards',
    benchHint: 'step',
    repeats: true,
    act: ({ state, send }, index) => send({ type: index === 0 ? 'back' : 'step', unit: state.unit }),
  },
  {
    group: 'Time',
    keys: UNITS.map((_, n) => String(n + 1)),
    label: `1-${UNITS.length}`,
    help: `step by ${UNITS.join(', ')}`,
    act: ({ state }, index) => {
      state.unit = UNITS[index];
    },
  },
  {
    group: 'Time',
    keys: ['-', '+', '='],
    label: '- +',
    help: 'slower, faster',
    benchHint: 'speed',
    repeats: true,
    act: (controls, index) => changeSpeed(controls, index > 0),
  },
  { group: 'Time', keys: ['0'], label: '0', help: 'real time', act: ({ send }) => send({ type: 'speed', speed: 1 }) },
  {
    group: 'Time',
    keys: ['u'],
    label: 'u',
    help: 'run until a signal changes or has a value',
    benchHint: 'until',
    act: ({ state }) => {
      state.dialog = { kind: 'until', text: '' };
    },
  },
  {
    group: 'Look',
    keys: ['i', 'tab'],
    label: 'i',
    help: 'inspector on or off',
    playHint: 'inspect the chip',
    benchHint: 'close',
    act: ({ state, send }) => {
      state.inspector = !state.inspector;
      send({ type: 'inspect', on: state.inspector });
    },
  },
  {
    group: 'Look',
    keys: ['x'],
    label: 'x',
    help: 'x-ray the panel',
    playHint: 'x-ray',
    act: ({ state }) => {
      state.xray = !state.xray;
    },
  },
  {
    group: 'Look',
    keys: ['j', 'k', 'pagedown', 'pageup'],
    label: 'j k',
    help: 'scroll the registers',
    repeats: true,
    act: ({ state }, index) => {
      state.scroll += index % 2 === 0 ? 1 : -1;
    },
  },
  { group: 'Look', keys: ['m'], label: 'm', help: 'next memory', act: ({ state }) => state.memory++ },
  { group: 'Look', keys: ['z'], label: 'z', help: 'zoom the waves', act: ({ state }) => state.zoom++ },
  {
    group: 'Other',
    keys: ['v'],
    label: 'v',
    help: 'save the recent past as VCD',
    benchHint: 'VCD',
    act: (controls) => controls.saveTrace(),
  },
  {
    group: 'Other',
    keys: ['c'],
    label: 'c',
    help: 'change the chip',
    act: ({ state }) => {
      state.dialog = { kind: 'chip', choice: CHIP_NAMES.indexOf(state.view.chip) };
    },
  },
  {
    group: 'Other',
    keys: ['?', 'h', 'f1'],
    label: '?',
    help: 'this help',
    playHint: 'all the keys',
    benchHint: 'help',
    act: ({ state }) => {
      state.dialog = { kind: 'help' };
    },
  },
  { group: 'Other', keys: ['q'], label: 'q', help: 'quit', playHint: 'quit', benchHint: 'quit', act: (c) => c.quit() },
];

export function bindingsFor({ buttons }: View): Binding[] {
  return BINDINGS.filter(({ button }) => button === undefined || buttons.includes(button));
}

/** Caps Lock makes no difference. */
export function pressKey(controls: Controls, typed: string, isHeld: boolean): void {
  const key = typed.toLowerCase();
  const binding = bindingsFor(controls.state.view).find(({ keys }) => keys.includes(key));
  if (binding && (binding.repeats || !isHeld)) binding.act(controls, binding.keys.indexOf(key));
}
