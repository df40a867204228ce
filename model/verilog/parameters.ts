// The parameters that each module declares, as they are written.

import { argumentsAt, MODULE } from './source-text.ts';

export interface Parameter {
  readonly name: string;
  /** What stands between `parameter` and the name, such as `signed [7:0]`. It may be empty. */
  readonly type: string;
  readonly value: string;
  readonly isLocal: boolean;
}

const HEADER = /^\s*#\s*\(/;
const DECLARATION = /\b(?:parameter|localparam)\b[^;]*/g;
const ITEM =
  /^(?:\s|`(?:ifn?def\s+\w+|elsif\s+\w+|else|endif)\b)*(parameter\b|localparam\b)?([^=]*?)(\w+)\s*(?:=(.*))?$/s;

/** By module, in order. `code` has no comments. A name comes twice if both sides of an `ifdef` declare it. */
export function parametersIn(code: string): Map<string, Parameter[]> {
  const parameters = new Map<string, Parameter[]>();
  for (const [, module, rest] of code.matchAll(MODULE)) {
    const [opening] = HEADER.exec(rest) ?? [];
    const { values, end } = opening ? argumentsAt(rest, opening.length) : { values: [], end: 0 };
    const inBody = (rest.slice(end).match(DECLARATION) ?? []).flatMap((list) => argumentsAt(list, 0).values);
    parameters.set(module, [...(parameters.get(module) ?? []), ...parse([...values, ...inBody])]);
  }
  return parameters;
}

/** An item that is only a name and a value is of the same kind as the one before it. */
function parse(items: readonly string[]): Parameter[] {
  let [type, isLocal] = ['', false];
  return items.flatMap((item) => {
    const [, keyword, ownType, name, value = ''] = ITEM.exec(item) ?? [];
    if (!name) return [];
    if (keyword) isLocal = keyword === 'localparam';
    if (keyword || ownType.trim()) type = ownType.trim();
    return { name, type, value: value.trim(), isLocal };
  });
}
