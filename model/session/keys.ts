// Every key of the terminal viewer and of the page. This one table drives their keyboards, their help and their hints.

import { type Button, SPARE_BUTTONS, WIRING } from '../board/buttons.ts';
import type { Command, Speed, Unit, View } from './protocol.ts';
import { SPEEDS, UNITS } from './protocol-constants.ts';

export type Face = 'terminal' | 'page';

/** What a key does to the viewer or the page itself, and not to the board. */
export type LocalAction =
  | { type: 'unit'; unit: Unit }
  | { type: 'scroll' | 'scroll-memory'; by: number }
  | { type: 'ask'; about: 'until' | 'find' | 'follow' }
  | { type: 'inspector' | 'xray' | 'help' | 'choose-chip' | 'save-trace' | 'mute' }
  | { type: 'hold-next' | 'next-memory' | 'zoom' | 'messages' | 'quit' };

export type KeyAction = { readonly command: Command } | { readonly local: LocalAction };

/** What a key's meaning depends on. `unit` is the unit of stepping that the user has chosen. */
export interface KeyContext {
  readonly view: View;
  readonly unit: Unit;
  readonly face: Face;
}

export interface Binding {
  readonly group: 'Play' | 'Time' | 'Look' | 'Other';
  /** Each is a lower-case character, or a name such as `up`, `enter`, `space` or `pagedown`. */
  readonly keys: readonly string[];
  readonly label: string;
  readonly help: string;
  /** What the terminal's play view and inspector say of the key, if they show it. */
  readonly playHint?: string | ((view: View) => string | undefined);
  readonly inspectorHint?: string;
  readonly only?: Face;
  /** The key exists only where this holds. */
  readonly when?: (view: View) => boolean;
  /** Holding the key down does it again and again. */
  readonly repeats?: true;
  /** `index` is the key's place in `keys`. */
  action(index: number, context: KeyContext): KeyAction;
}

/** Each has the name of the button that it presses. */
export const ARROW_KEYS: readonly Button[] = ['left', 'up', 'down', 'right'];
export const STEERING_KEYS = [...ARROW_KEYS, 'a', 'w', 's', 'd'];

const tap = (button: Button): KeyAction => ({ command: { type: 'tap', button } });
const local = (action: LocalAction) => (): KeyAction => ({ local: action });
const has = (button: Button) => (view: View) => view.buttons.includes(button);

/**
 * The buttons that a viewer offers besides the arrows and reset. Start and Select mean something only in a game, and
 * any other of `ui_in[7:4]` has a button if the design reads it.
 */
export function extraButtons({ buttons, game, inputsRead }: View): Button[] {
  const named = buttons.filter((button) => game && (button === 'start' || button === 'select'));
  const isWanted = (bit: number): boolean => (inputsRead >> bit) % 2 === 1 && !named.some((own) => WIRING[own] === bit);
  return [...named, ...SPARE_BUTTONS.filter((button) => buttons.includes(button) && isWanted(WIRING[button]))];
}

/** The unit to step by on a new board, whose design may have no moves or no states. */
export function unitFor({ game, states }: View, wanted: Unit): Unit {
  return (wanted === 'move' && !game) || (wanted === 'state' && states.length === 0) ? 'cycle' : wanted;
}

/** The next of `SPEEDS` up or down, or the same speed if there is none. */
function nextSpeed(speed: Speed, faster: boolean): Speed {
  const size = (each: Speed): number => (each === 'max' ? Number.POSITIVE_INFINITY : each);
  const now = size(speed);
  return (faster ? SPEEDS.find((next) => size(next) > now) : SPEEDS.findLast((next) => size(next) < now)) ?? speed;
}

// biome-ignore format: each binding reads as a row of a table
const BINDINGS: readonly Binding[] = [
  { group: 'Play', keys: STEERING_KEYS, label: '←↑↓→ or WASD', help: 'steer', playHint: 'steer',
    action: (index) => tap(ARROW_KEYS[index % ARROW_KEYS.length]) },
  { group: 'Play', keys: ['enter'], label: 'Enter', help: 'START: begin or pause', playHint: ({ game }) => game && 'start, pause',
    when: has('start'), action: () => tap('start') },
  { group: 'Play', keys: ['backspace'], label: 'Backspace', help: 'SELECT: to the title', playHint: ({ game }) => game && 'title',
    when: has('select'), action: () => tap('select') },
  { group: 'Play', keys: ['6', '7', '8', '9'], label: '6-9', help: 'ui_in[4] to ui_in[7]',
    playHint: (view) => (extraButtons(view).some((button) => SPARE_BUTTONS.includes(button)) ? 'ui_in[4] to [7]' : undefined),
    when: has('key7'), action: (index) => tap(SPARE_BUTTONS[index]) },
  { group: 'Play', keys: ['l'], label: 'l', help: 'hold the next button', only: 'terminal',
    playHint: ({ game }) => (game ? undefined : 'hold a button'),
    when: has('key7'), action: local({ type: 'hold-next' }) },
  { group: 'Play', keys: ['r'], label: 'r', help: 'reset the chip', playHint: 'reset', action: () => tap('reset') },
  { group: 'Play', keys: ['escape'], label: 'Esc', help: 'cancel waiting presses',
    action: () => ({ command: { type: 'cancel' } }) },
  { group: 'Play', keys: ['o'], label: 'o', help: 'autopilot on or off',
    action: (_, { view }) => ({ command: { type: 'autopilot', on: !view.autopilot } }) },

  { group: 'Time', keys: ['space', 'p'], label: 'Space', help: 'stop or run the clock', playHint: 'stop the clock',
    inspectorHint: 'run', action: (_, { view }) => ({ command: { type: view.paused ? 'resume' : 'pause' } }) },
  { group: 'Time', keys: [',', '.'], label: ', .', help: 'step back, forwards', inspectorHint: 'step', repeats: true,
    action: (index, { unit }) => ({ command: { type: index === 0 ? 'back' : 'step', unit } }) },
  { group: 'Time', keys: UNITS.map((_, n) => String(n + 1)), label: '1-5', help: `step by ${UNITS.join(', ')}`,
    action: (index) => ({ local: { type: 'unit', unit: UNITS[index] } }) },
  { group: 'Time', keys: ['-', '+', '='], label: '- +', help: 'slower, faster', inspectorHint: 'speed', repeats: true,
    action: (index, { view }) => ({ command: { type: 'speed', speed: nextSpeed(view.speed, index > 0) } }) },
  { group: 'Time', keys: ['0'], label: '0', help: 'real time',
    action: () => ({ command: { type: 'speed', speed: 1 } }) },
  { group: 'Time', keys: ['u'], label: 'u', help: 'run until a signal changes or has a value', inspectorHint: 'until',
    action: local({ type: 'ask', about: 'until' }) },
  { group: 'Time', keys: ['g'], label: 'g', help: 'replay the game after a save', when: ({ verilog }) => !!verilog,
    action: (_, { view }) => ({ command: { type: 'replay', on: !view.verilog?.replays } }) },

  { group: 'Look', keys: ['i'], label: 'i', help: 'inspector on or off', only: 'page',
    action: local({ type: 'inspector' }) },
  { group: 'Look', keys: ['i', 'tab'], label: 'i', help: 'inspector on or off', playHint: 'inspect the chip',
    inspectorHint: 'close', only: 'terminal', action: local({ type: 'inspector' }) },
  { group: 'Look', keys: ['x'], label: 'x', help: 'x-ray the panel', playHint: ({ game }) => game && 'x-ray',
    action: local({ type: 'xray' }) },
  { group: 'Look', keys: ['j', 'k', 'pagedown', 'pageup'], label: 'j k', help: 'scroll the registers', only: 'terminal',
    repeats: true, action: (index) => ({ local: { type: 'scroll', by: [1, -1, 10, -10][index] } }) },
  { group: 'Look', keys: ['/'], label: '/', help: 'find registers', only: 'terminal',
    action: local({ type: 'ask', about: 'find' }) },
  { group: 'Look', keys: ['m'], label: 'm', help: 'next memory', only: 'terminal',
    action: local({ type: 'next-memory' }) },
  { group: 'Look', keys: ['[', ']', '{', '}'], label: '[ ] { }', help: 'scroll the memory', only: 'terminal',
    repeats: true, action: (index) => ({ local: { type: 'scroll-memory', by: [-1, 1, -16, 16][index] } }) },
  { group: 'Look', keys: ['f'], label: 'f', help: 'follow signals', only: 'terminal',
    action: local({ type: 'ask', about: 'follow' }) },
  { group: 'Look', keys: ['z'], label: 'z', help: 'zoom the waves', only: 'terminal', action: local({ type: 'zoom' }) },
  { group: 'Other', keys: ['e'], label: 'e', help: 'errors and warnings', only: 'terminal',
    when: ({ verilog }) => !!verilog, action: local({ type: 'messages' }) },

  { group: 'Other', keys: ['m'], label: 'm', help: 'sound on or off', only: 'page',
    when: ({ hasSpeaker }) => hasSpeaker, action: local({ type: 'mute' }) },
  { group: 'Other', keys: ['v'], label: 'v', help: 'save the recent past as VCD', inspectorHint: 'VCD',
    action: local({ type: 'save-trace' }) },
  { group: 'Other', keys: ['c'], label: 'c', help: 'change the chip', only: 'terminal',
    playHint: ({ chip }) => (chip === 'datasheet' || chip === 'silicon' ? 'the arcade chip' : 'other chips'),
    action: local({ type: 'choose-chip' }) },
  { group: 'Other', keys: ['?', 'h', 'f1'], label: '?', help: 'this help', playHint: 'all the keys',
    inspectorHint: 'help', action: local({ type: 'help' }) },
  { group: 'Other', keys: ['q'], label: 'q', help: 'quit', playHint: 'quit', inspectorHint: 'quit', only: 'terminal',
    action: local({ type: 'quit' }) },
];

export function bindingsFor(view: View, face: Face): Binding[] {
  return BINDINGS.filter(({ only = face, when }) => only === face && (when?.(view) ?? true));
}

/** What a key does, if anything. Caps Lock makes no difference. `isRepeat` says that the key is being held down. */
export function actionFor(typed: string, isRepeat: boolean, context: KeyContext): KeyAction | undefined {
  const key = typed.toLowerCase();
  const binding = bindingsFor(context.view, context.face).find(({ keys }) => keys.includes(key));
  return binding && (binding.repeats || !isRepeat) ? binding.action(binding.keys.indexOf(key), context) : undefined;
}
