// Makes the registers of one instance, once it is known which bits are set on an edge.

import { addTo } from '../../grouped.ts';
import { Memory, Register } from '../../kit/signal.ts';
import type { Driver, Net } from './net.ts';
import { part } from './values.ts';

/** Labels are kept in an array, which a wide one-hot code would make far too long. */
const GREATEST_LABELLED = 2 ** 16;
const WORD_NAME = /^(.*)\[(\d+)\]$/;

/** A register, and the lowest bit of its net that it holds. */
export interface Holding {
  readonly register: Register;
  readonly low: number;
}

/** If some bits of a net are logic, each run of the others is a register of its own. */
export function registersOf(net: Net): Holding[] {
  const { path, wire, drivers } = net;
  const clocked = drivers.filter(({ value }) => !value);
  if (clocked.length === 0 || net.clash) return [];
  const hold = (register: Register, low: number, held: readonly Driver[]): Holding => {
    for (const driver of held) driver.value = part(register, driver.low - low, driver.width);
    return { register, low };
  };
  if (clocked.length === drivers.length) return [hold(wholeRegister(path, wire.width, wire.labels), 0, clocked)];
  return clocked.map((driver) => {
    const { low, width } = driver;
    return hold(new Register(`${path}[${width > 1 ? `${low + width - 1}:` : ''}${low}]`, width), low, [driver]);
  });
}

function wholeRegister(path: string, width: number, names: Readonly<Record<number, string>> = {}): Register {
  const labels: string[] = [];
  for (const [value, name] of Object.entries(names)) {
    if (Number(value) < Math.min(2 ** width, GREATEST_LABELLED)) labels[Number(value)] = name;
  }
  return new Register(path, width, undefined, labels.length > 0 ? labels : undefined);
}

/** The arrays that Yosys has turned into registers named `ram[0]`, `ram[1]` and so on. */
export function memoriesAmong(registers: readonly Register[]): Memory[] {
  const arrays = new Map<string, [number, Register][]>();
  for (const register of registers) {
    const [, path, index] = WORD_NAME.exec(register.path) ?? [];
    if (path !== undefined) addTo(arrays, path, [Number(index), register]);
  }
  return [...arrays].flatMap(([path, words]) => {
    words.sort(([one], [other]) => one - other);
    const [[first, { width }]] = words;
    const isWhole = words.length > 1 && words.every(([index, word], n) => index === first + n && word.width === width);
    const inOrder = words.map(([, word]) => word);
    return isWhole ? new Memory(path, inOrder, first) : [];
  });
}
