// Legal Verilog and SystemVerilog that Yosys cannot read, or reads wrongly. It calls most of it a syntax error,
// which sends the user looking for a slip that is not there.

/** How each is known on the line at which Yosys stopped, what it is, and what to write instead. */
const UNREADABLE: readonly (readonly [pattern: RegExp, construct: string, cure: string])[] = [
  [/\bimport\s+\w+\s*::/, 'import', 'write package::name at each use'],
  [/\breturn\b/, 'return', "assign to the function's name"],
  [/\binside\b/, 'inside', 'compare with == and ||'],
  [/'\{/, "an assignment pattern, '{…}", 'assign each element, or use {…}'],
  [/\bparameter\s+type\b/, 'a type as a parameter', 'pass a width'],
  [/\bprimitive\b/, 'a user-defined primitive', 'write it as a module'],
  [/\w\s*[+-]?[=*]>/, 'this timing path', 'delete the specify block, or check a netlist of foundry cells with cosim'],
  [/\biff\b/, 'iff', 'test the condition with an if'],
  [/\.(next|prev|first|last)\s*\(/, 'the methods of an enum', 'name the next state'],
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

/** What to tell the user if `code`, the line on which Yosys failed, has such a construct. */
export function unreadableIn(code: string): string | undefined {
  const [, construct, cure] = UNREADABLE.find(([pattern]) => pattern.test(code)) ?? [];
  return construct && `Yosys cannot read ${construct}; ${cure}`;
}

/** `ram[address][high:low] <= value;`, or the same with `[base +: width]`, at the start of a statement. */
const WRITE_TO_PART_OF_WORD =
  /(?<=(?:^|[;:)]|\bbegin|\belse)[ \t]*)(\w+\s*\[(?:[^[\];]|\[[^[\];]*\])*\]\s*\[((?:[^[\]:?;\n]|\[[^[\];]*\])*?)([+-]?):([^[\]:?;\n]*)\]\s*<=)([^;#"]*);/gm;

/**
 * The same Verilog, on the same lines, in words that Yosys reads as a simulator does:
 *
 * - Where a `unique` or full case matches nothing, Yosys forgets what its variables were. So those marks are dropped.
 * - It works out what is written to a part of a memory's word at the value's own width, and so loses a carry or a sign.
 *   An OR with zeros as wide as the part gives it the width that Verilog says.
 */
export function rewordedForYosys(text: string): string {
  const unmarked = text
    .replace(/\b(unique0?|priority)(?=\s+(case[xz]?|if)\b)/g, '')
    .replace(/\bfull_case\b/g, 'parallel_case');
  return unmarked.replace(WRITE_TO_PART_OF_WORD, (_, target, left, isIndexed, right, value) => {
    const width = isIndexed ? right : `((${left}) > (${right}) ? (${left}) - (${right}) : (${right}) - (${left})) + 1`;
    return `${target} (${value}) | $signed({(${width}){1'b0}});`;
  });
}
