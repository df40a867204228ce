// What cannot be run exactly. It matters only if something reads it: the counter of a `for` loop, say, often has two
// drivers. So each fault stands in the circuit as a value, and is reported if that value turns out to be needed.

import { bottomUp } from '../../graph.ts';
import { operandsOf } from '../../kit/signal.ts';
import type { Value } from '../../kit/value.ts';
import { type Diagnostic, VerilogError } from '../diagnostic.ts';
import { withOwnNames } from '../plain-names.ts';
import type { Source } from '../rtlil/syntax.ts';
import { resized, zeros } from './values.ts';

export function lineOf(source: Source | undefined): number {
  return Number(/:(\d+)/.exec(source ?? '')?.[1] ?? 0);
}

export class Faults {
  private readonly paths: readonly string[];
  private readonly errors = new Map<Value, Diagnostic>();
  private readonly warnings = new Map<Value, Diagnostic>();

  /** `paths` are the keys of the project's files. */
  constructor(paths: readonly string[]) {
    this.paths = paths;
  }

  at(source: Source | undefined, message: string): Diagnostic {
    if (source === undefined) return { message };
    return { file: withOwnNames(this.paths, source.split(':')[0]), line: lineOf(source) || undefined, message };
  }

  refusal(source: Source | undefined, message: string): VerilogError {
    return new VerilogError(this.at(source, message));
  }

  /** A value that is an error to read. */
  error(width: number, source: Source | undefined, message: string): Value {
    return marked(this.errors, width, this.at(source, message));
  }

  /** Zeros, of which the user is warned if they are read. */
  warning(width: number, source: Source | undefined, message: string): Value {
    return marked(this.warnings, width, this.at(source, message));
  }

  /** Throws the first error among `needed`, and gives the warnings. */
  check(needed: readonly Value[]): Diagnostic[] {
    const error = needed.map((value) => this.errors.get(value)).find(Boolean);
    if (error) throw new VerilogError(error);
    return needed.flatMap((value) => this.warnings.get(value) ?? []);
  }

  /** It may be asked only once there are no loops. */
  readonly isSound: (value: Value) => boolean = bottomUp<Value, boolean>(
    operandsOf,
    (value) => !this.errors.has(value) && operandsOf(value).every(this.isSound),
  );
}

function marked(marks: Map<Value, Diagnostic>, width: number, diagnostic: Diagnostic): Value {
  const mark = zeros(1);
  marks.set(mark, diagnostic);
  return resized(mark, width, true);
}
