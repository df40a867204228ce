// One `if` or `case` of a process: it chooses among values, or among blocks of statements.

import { MemoryRead, Register, source } from '../../kit/signal.ts';
import type { Statement } from '../../kit/statement.ts';
import { Case, Constant, constant, mux, type Value } from '../../kit/value.ts';
import { reachableCases, WIDEST_KEY } from '../rtlil/switches.ts';
import type * as rtlil from '../rtlil/syntax.ts';
import { numberOf, type Switch, sliceOf } from '../rtlil/syntax.ts';
import type { Instance } from './instance.ts';
import { joined, part } from './values.ts';

/** With more conditions than this, the number of the case is found first, so that the statements do not nest deeply. */
const LONGEST_ROW_OF_IFS = 16;

export class Selector {
  /** The cases that can be chosen, in order. The last takes what the others leave, and may be missing. */
  readonly cases: readonly (rtlil.Case | undefined)[];
  private readonly subject: Value;
  /** The number of the case for each value of the subject, if the patterns allow; else a condition for each case. */
  private readonly keys: ReadonlyMap<number, number> | undefined;
  private readonly conditions: readonly Value[] = [];

  constructor(instance: Instance, choice: Switch) {
    const [{ subject }, { cases, keys, width }] = [choice, reachableCases(choice)];
    this.cases = cases;
    this.keys = keys;
    this.subject = subject.length > 0 ? instance.read(keys ? sliceOf(subject, 0, width) : subject) : constant(1, 0);
    if (keys) return;
    this.conditions = (cases.slice(0, -1) as rtlil.Case[]).map(({ patterns }) =>
      patterns.map((pattern) => this.matches(instance, pattern)).reduce((any, match) => any.or(match)),
    );
  }

  /**
   * Each row has a value for each of `cases`, or nothing where any will do. Rows of constants, such as the outputs of
   * a decoder, are chosen together as one word.
   */
  chooseEach(rows: readonly (readonly (Value | undefined)[])[]): (Value | undefined)[] {
    const full = rows.map((row) => {
      const any = row.find(Boolean);
      return any && row.map((value) => value ?? any);
    });
    const together = new Map<readonly Value[] | undefined, number>();
    let width = 0;
    for (const row of this.cases.length > 2 ? full : []) {
      if (!row?.every((value) => value instanceof Constant) || width + row[0].width > WIDEST_KEY) continue;
      together.set(row, width);
      width += row[0].width;
    }
    if (together.size < 2) return full.map((row) => row && this.choose(row));
    const word = this.choose(this.cases.map((_, n) => joined([...together.keys()].map((row) => (row as Value[])[n]))));
    return full.map(
      (row) => row && (together.has(row) ? part(word, together.get(row) as number, row[0].width) : this.choose(row)),
    );
  }

  /** `arms` has a value for each of `cases`. */
  private choose(arms: readonly Value[]): Value {
    const { subject, keys, conditions } = this;
    const otherwise = arms[arms.length - 1];
    if (arms.every((arm) => arm === otherwise)) return otherwise;
    if (!keys) return conditions.reduceRight((rest, condition, n) => mux(condition, arms[n], rest), otherwise);
    const armFor = (key: number): Value => arms[keys.get(key) ?? arms.length - 1];
    if (subject.width === 1) return mux(subject, armFor(1), armFor(0));
    const chosen = new Map([...keys].map(([key, arm]) => [key, arms[arm]]));
    return this.asMemoryRead(chosen, otherwise) ?? new Case(subject, chosen, otherwise);
  }

  /** `arms` has a block for each of `cases`. */
  branch(arms: readonly Statement[][]): Statement[] {
    const { subject, keys, conditions } = this;
    const otherwise = arms[arms.length - 1];
    if (arms.every((arm) => arm.length === 0)) return [];
    if (keys)
      return [{ kind: 'branch', subject, arms: new Map([...keys].map(([key, arm]) => [key, arms[arm]])), otherwise }];
    if (conditions.length > LONGEST_ROW_OF_IFS) {
      const chosen = this.choose(arms.map((_, n) => constant(WIDEST_KEY, n)));
      return [{ kind: 'branch', subject: chosen, arms: new Map(arms.entries()), otherwise }];
    }
    return conditions.reduceRight(
      (rest: Statement[], condition, n) => [
        { kind: 'branch', subject: condition, arms: new Map([[1, arms[n]]]), otherwise: rest },
      ],
      otherwise,
    );
  }

  /** Yosys turns a memory that has a reset into registers, and each read of it into a `case`. This undoes that. */
  private asMemoryRead(chosen: ReadonlyMap<number, Value>, otherwise: Value): Value | undefined {
    const first = source(chosen.get(0) ?? otherwise);
    const memory = first instanceof Register ? first.memory : undefined;
    if (memory?.words.length !== chosen.size) return undefined;
    const isZeroPastEnd =
      chosen.size === 2 ** this.subject.width || (otherwise instanceof Constant && otherwise.value === 0);
    const isInOrder = memory.words.every((word, n) => source(chosen.get(n) ?? otherwise) === word);
    return isZeroPastEnd && isInOrder ? new MemoryRead(memory, this.subject) : undefined;
  }

  private matches(instance: Instance, pattern: rtlil.Bits): Value {
    const digits = pattern
      .toReversed()
      .map((chunk) => (typeof chunk === 'string' ? chunk : '0'.repeat(chunk[2])))
      .join('');
    if (/[xz]/.test(digits)) return constant(1, 0);
    const tested = numberOf(digits.replace(/[01]/g, '1'));
    return (digits.includes('-') ? this.subject.and(tested) : this.subject).eq(instance.read(pattern));
  }
}
