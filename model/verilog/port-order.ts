// Yosys moves each port of a named type, such as an enum, to the end of its module's list. So connections by position to
// such a module are given the ports' names.

import { INDEX, INDICES } from './declarations.ts';
import { VerilogError } from './diagnostic.ts';
import type { Files } from './project.ts';
import {
  argumentsAt,
  type Edit,
  edited,
  itemsAt,
  lineAt,
  MODULE,
  mapFiles,
  withoutComments,
  wrapping,
} from './source-text.ts';

const PORT_OF_NAMED_TYPE = new RegExp(
  String.raw`\b(?:input|output|inout)\s+(?:(?:wire|var)\s+)?(?!(?:wire|var|reg|logic|bit|int|integer|signed)\b)[\w:]+\b(?:${INDEX})*\s*\w`,
);
/** What leads to the list of an instance: its name, after a comma if it is not the first. */
const INSTANCE = new RegExp(String.raw`\s*,?\s*\w+(?:${INDEX})?\s*\(`, 'y');

/** Everything stays on the line that it was on. */
export function withNamedConnections(files: Files): Files {
  const portsOf = new Map<string, string[]>();
  for (const code of Object.values(files).map(withoutComments)) {
    for (const [, name, rest] of code.matchAll(MODULE)) {
      if (!PORT_OF_NAMED_TYPE.test(rest)) continue;
      portsOf.set(name, argumentsAt(rest, rest.indexOf('(', afterParameters(rest, 0)) + 1).values);
    }
  }
  if (portsOf.size === 0) return files;
  return mapFiles(files, (text, file) => named(file, text, portsOf));
}

function named(file: string, text: string, portsOf: ReadonlyMap<string, readonly string[]>): string {
  const code = withoutComments(text);
  const edits: Edit[] = [];
  for (const { 0: module, index } of code.matchAll(new RegExp(`\\b(${[...portsOf.keys()].join('|')})\\b`, 'g'))) {
    const ports = portsOf.get(module) as string[];
    INSTANCE.lastIndex = afterParameters(code, index + module.length);
    while (INSTANCE.test(code)) {
      const start = INSTANCE.lastIndex;
      const { values, end } = argumentsAt(code, start);
      INSTANCE.lastIndex = end;
      if (values.some((value) => /^(\s|`ifn?def\s+\w+)*\./.test(value)) || values.length > ports.length) break;
      if (/`ifn?def/.test([...ports, ...values].join())) {
        const message = `Yosys mixes up the order of the ports of ${module}; connect them by name, as in .clk(clk)`;
        throw new VerilogError({ file, line: lineAt(code, index), message });
      }
      for (const [n, [value, place]] of itemsAt(code, start).entries()) {
        const [port] = /\w+(?=\s*(=|$))/.exec(ports[n].replace(INDICES, ' ')) ?? [];
        edits.push(...wrapping(place, place + value.length, `.${port}(`, ')'));
      }
    }
  }
  return edited(text, edits);
}

/** The place after the `#(…)` that stands at `start`, if one does. */
function afterParameters(code: string, start: number): number {
  const opening = /\s*#\s*(\(|\w+)/y;
  opening.lastIndex = start;
  const [, first] = opening.exec(code) ?? [];
  return first === '(' ? argumentsAt(code, opening.lastIndex).end : Math.max(start, opening.lastIndex);
}
