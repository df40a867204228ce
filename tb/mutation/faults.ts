// Every single fault that a few kinds of slip can make in the source of a module.

import { basename } from 'node:path';

export interface Fault {
  /** The module, the state if there is one, and the line with `[before → after]` in it. It outlives line numbers. */
  readonly name: string;
  readonly path: string;
  /** The whole file, with the fault in it. */
  readonly text: string;
}

const OTHER_OPERATOR: Readonly<Record<string, string>> = {
  add: 'sub',
  sub: 'add',
  and: 'or',
  or: 'and',
  xor: 'or',
  eq: 'ne',
  ne: 'eq',
  lt: 'le',
  ge: 'gt',
  shl: 'shr',
};

const SLIPS: readonly [pattern: RegExp, change: (found: string) => string][] = [
  // A wrong operator.
  [new RegExp(`(?<=\\.)(${Object.keys(OTHER_OPERATOR).join('|')})(?=\\()`, 'g'), (found) => OTHER_OPERATOR[found]],
  // A missing inversion.
  [/\.not\(\)/g, () => ''],
  // A constant, reset value or bit number that is out by one. The number after a name is a width.
  [/(?<![\w.]|', )\d\w*/g, (found) => `${Number(found.replaceAll('_', '')) ^ 1}`],
  // A missing assignment or change of state.
  [/\w+\.(set|goTo|write)(?=\()/g, () => 'void'],
  // A condition that is not looked at.
  [/(?<=(when|elseWhen)\()\w+(?=,)/g, (found) => `${found}.or(1)`],
  // An erratum in the wrong build.
  [/(?<== )ERRATA(?=\.includes)/g, () => '!ERRATA'],
];

export function faultsIn(path: string, source: string): Fault[] {
  const lines = source.split('\n');
  const faults: Fault[] = [];
  const uses = new Map<string, number>();
  let state = '';
  for (const [n, line] of lines.entries()) {
    state = /^\s*([A-Z_]+)\(\) \{/.exec(line)?.[1] ?? state;
    const code = line.replace(/\s*(\/\/|\/\*).*/, '');
    for (const [pattern, change] of SLIPS) {
      for (const { 0: found, index } of code.matchAll(pattern)) {
        const [left, right] = [code.slice(0, index), code.slice(index + found.length)];
        const place = `${basename(path, '.ts')} ${state}`.trim();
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
