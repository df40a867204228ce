// The slips that are made in the TypeScript model.

import type { Slip, Slips } from './faults.ts';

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

const slips: readonly Slip[] = [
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

export const MODEL_SLIPS: Slips = { state: /^\s*([A-Z_]+)\(\) \{/, slips };
