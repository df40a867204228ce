// The slips that are made in the Verilog.

import type { Slip, Slips } from './faults.ts';

const OTHER_OPERATOR: Readonly<Record<string, string>> = {
  '+': '-',
  '-': '+',
  '==': '!=',
  '!=': '==',
  '&&': '||',
  '||': '&&',
  '&': '|',
  '|': '&',
  '^': '|',
  '<': '<=',
  '>': '>=',
  '>=': '>',
  '<<': '>>',
  '>>': '<<',
};
const RADIX: Readonly<Record<string, number>> = { b: 2, d: 10, h: 16 };

function outByOne(literal: string): string {
  const [, width, base, digits] = /^(\d+)'([bdh])(\w+)$/.exec(literal) as string[];
  const value = Number.parseInt(digits.replaceAll('_', ''), RADIX[base]);
  return `${width}'${base}${(value % 2 === 0 ? value + 1 : value - 1).toString(RADIX[base])}`;
}

const slips: readonly Slip[] = [
  // A wrong operator. Those of a declaration's range or a loop's heading would not leave a circuit.
  [/(?<!^\s*for .*)(?<= )([-+^]|[=!>]=|&&?|\|\|?|<<?|>>?)(?= )/g, (found) => OTHER_OPERATOR[found]],
  // A missing inversion.
  [/[!~](?!=|rst_n)/g, () => ''],
  // A constant or a reset value that is out by one.
  [/\b\d+'[bdh][\da-f_]+\b/g, outByOne],
  // A bit number that is out by one.
  [/(?<=\w\[)\d+(?=\])/g, (found) => `${Number(found) ^ 1}`],
  // The wrong state, direction or note.
  [/(?<=(<=|==|!=) |(enter|cue)\()[A-Z][A-Z_]+\b(?=[;) ])|\b[A-G][3-6](?=,|\})/g, (found) => `(${found} ^ 1'b1)`],
  // A missing assignment or call.
  [/(?<=^\s*|\) |else |: +)(\w+(\[\w+\])? +<= [^;]+|(enter|cue)\(\w+\)|draw|start_move)(?=;)(?<!task \w+)/g, () => ''],
  // A condition that is not looked at.
  [/(?<=if \()(?!!rst_n)[^()]+(?=\))/g, () => "1'b1"],
  // An erratum in the wrong build.
  [/(?<== )SILICON(?=;)/g, () => '!SILICON'],
];

export const VERILOG_SLIPS: Slips = { state: /^\s*([A-Z_]+):/, slips };
