// Legal Verilog and SystemVerilog that Yosys cannot read. It calls most of it a syntax error, which sends the user
// looking for a slip that is not there.

/** How each is known on the line at which Yosys stopped, what it is, and what to write instead. */
const UNREADABLE: readonly (readonly [pattern: RegExp, construct: string, cure: string])[] = [
  [/\bimport\s+\w+\s*::/, 'import', 'write package::name at each use'],
  [/\breturn\b/, 'return', "assign to the function's name"],
  [/\binside\b/, 'inside', 'compare with == and ||'],
  [/'\{/, "an assignment pattern, '{…}", 'assign each element, or use {…}'],
  [/\bforeach\b/, 'foreach', 'use a for loop'],
  [/\b(break|continue|disable)\b/, 'a jump out of a loop or a block', 'use a flag and an if'],
  [/\{\s*(<<|>>)/, 'a streaming operator', 'use a for loop'],
  [/[=!]=\?/, 'a wildcard comparison', 'use casez'],
  [
    /\b(input|output)\b[^,;]*\w\s*\[[^\]]*\]\s*([,;)]|$)/,
    'an unpacked array as a port',
    'use a packed one, as in [3:0][7:0] name',
  ],
  [/\b(assert|assume|cover|property)\b/, 'this assertion', 'put it between `ifndef SYNTHESIS and `endif'],
  [/\$(finish|stop|fatal|error|warning|info)\b/, 'this system task', 'put it between `ifndef SYNTHESIS and `endif'],
  [/\b(while|forever|wait)\b/, 'a loop with no fixed length', 'use a for loop with constant bounds'],
];

/** What to tell the user if `line`, on which Yosys failed, has such a construct. */
export function unreadableIn(line: string): string | undefined {
  const code = line.replace(/\/\/.*|"[^"]*"/g, '');
  const [, construct, cure] = UNREADABLE.find(([pattern]) => pattern.test(code)) ?? [];
  return construct && `Yosys cannot read ${construct}; ${cure}`;
}
