// Values that several parts of the page follow, and those of them that the browser remembers.

import type { Unit } from '../../../model/session/protocol.ts';
import { UNITS } from '../../../model/session/protocol-constants.ts';

export class Setting<Value> {
  private current: Value;
  private readonly listeners: ((value: Value) => void)[] = [];

  constructor(initial: Value) {
    this.current = initial;
  }

  get value(): Value {
    return this.current;
  }

  set value(value: Value) {
    if (value === this.current) return;
    this.current = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Calls `listener` now, and after each change. */
  follow(listener: (value: Value) => void): void {
    this.listeners.push(listener);
    listener(this.current);
  }
}

export const STORAGE_PREFIX = 'snake-asic ';

/** A browser may refuse storage altogether, which counts as holding nothing. */
export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(STORAGE_PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the browser took it. With no text, the key is removed. */
export function store(key: string, text?: string): boolean {
  try {
    if (text === undefined) localStorage.removeItem(STORAGE_PREFIX + key);
    else localStorage.setItem(STORAGE_PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

export function remembered<Value>(key: string, choices: readonly Value[], initial: Value): Setting<Value> {
  const setting = new Setting(choices.find((choice) => String(choice) === readStored(key)) ?? initial);
  setting.follow((value) => store(key, String(value)));
  return setting;
}

export const isMuted = remembered('mute', [false, true], false);
export const showsXray = remembered('x-ray', [false, true], false);
export const stepUnit = remembered<Unit>('step unit', UNITS, 'move');
