// Every single fault that a few kinds of slip can make in the source of a module.

import { parse } from 'node:path';

export interface Fault {
  /** The module, the state if there is one, and the line with `[before → after]` in it. It outlives line numbers. */
  readonly name: string;
  readonly path: string;
  /** The whole file, with the fault in it. */
  readonly text: string;
}

/** What to look for in a line, and what to write in its place. */
export type Slip = readonly [pattern: RegExp, change: (found: string) => string];

/** How faults are made in one language. */
export interface Slips {
  /** Finds the name of a state in the line that opens it. */
  readonly state: RegExp;
  readonly slips: readonly Slip[];
}

export function faultsIn(path: string, source: string, { state: opensState, slips }: Slips): Fault[] {
  const lines = source.split('\n');
  const faults: Fault[] = [];
  const uses = new Map<string, number>();
  let state = '';
  for (const [n, line] of lines.entries()) {
    state = opensState.exec(line)?.[1] ?? state;
    const code = line.replace(/\s*(\/\/|\/\*).*/, '');
    for (const [pattern, change] of slips) {
      for (const { 0: found, index } of code.matchAll(pattern)) {
        const [left, right] = [code.slice(0, index), code.slice(index + found.length)];
        const place = `${parse(path).name} ${state}`.trim();
        const name = `${place}: ${left.trimStart()}[${found} → ${change(found)}]${right}`;
        const use = (uses.get(name) ?? 0) + 1;
        uses.set(name, use);
        const text = lines.with(n, left + change(found) + right).join('\n');
        faults.push({ name: use > 1 ? `${name} #${use}` : name, path, text });
      }
    }
  }
  return faults;
}
