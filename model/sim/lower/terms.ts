// Makes terms. Each is made once, so equal terms are one object, and each is simplified as it is made.

import { InputError } from '../../errors.ts';
import { addTo } from '../../grouped.ts';
import type { Variable } from '../layout.ts';
import { asOneTable, asRange, hasUnneededCut, isSum, unevenConditions } from './patterns.ts';
import type { Operator, Term } from './term.ts';
import { armFor, hasConstant, IF, isConstant, type Keys, lowBits, OPERATORS, upTo } from './term.ts';

const MOST_TERMS = 2_000_000;
const GREATEST_SIZE = 1000;
const ALL = lowBits(32);
/** A table may have this many entries for each that was asked for, so that no index is out of its range. */
const TABLE_PADDING = 8;
/** A choice among so few arms is quicker as a row of `if`s than as a jump. */
const MOST_ARMS_AS_IFS = 3;

type Details = Partial<Pick<Term, 'variable' | 'keys' | 'table'>>;

export class Terms {
  private readonly made = new Map<string | number, Term>();
  readonly zero = this.constant(0);
  readonly one = this.constant(1);

  constant(value: number): Term {
    return this.made.get(value >>> 0) ?? this.create(value >>> 0, 'constant', [], value, {});
  }

  /** `index` must be in range. */
  load(variable: Variable, index?: Term): Term {
    return this.make('load', index ? [index] : [], lowBits(variable.width), variable.slot, { variable });
  }

  add(a: Term, b: Term): Term {
    if (isConstant(a) && !isConstant(b)) return this.add(b, a);
    if (b === this.zero) return a;
    if (isConstant(b) && hasConstant(a, 'add')) return this.add(a.args[0], this.add(a.args[1], b));
    return this.apply('add', [a, b], upTo(a.ones + b.ones));
  }

  sub(a: Term, b: Term): Term {
    return isConstant(b) ? this.add(a, this.constant(-b.ones)) : this.apply('sub', [a, b], a === b ? 0 : ALL);
  }

  mul(a: Term, b: Term): Term {
    if (a === this.one || b === this.one) return a === this.one ? b : a;
    return this.apply('mul', [a, b], upTo(a.ones * b.ones));
  }

  carry(a: Term, b: Term, c: Term, d: Term): Term {
    return this.apply('carry', [a, b, c, d], upTo(OPERATORS.carry(a.ones, b.ones, c.ones, d.ones)));
  }

  and(a: Term, b: Term): Term {
    if (isConstant(a) && !isConstant(b)) return this.and(b, a);
    if (a === b || (isConstant(b) && (a.ones & ~b.ones) === 0)) return a;
    if (isConstant(b) && hasConstant(a, 'and')) return this.and(a.args[0], this.and(a.args[1], b));
    if (isConstant(b) && hasConstant(a, 'xor') && (a.args[0].ones & ~b.ones) === 0) {
      return this.xor(a.args[0], this.and(a.args[1], b));
    }
    if (isConstant(b) && isSum(a) && hasUnneededCut(a.args[0], b.ones)) {
      return this.and(this[a.op](a.args[0].args[0], a.args[1]), b);
    }
    const range = asRange(a, b) ?? asRange(b, a);
    // A value that is too small wraps round in the subtraction, so one comparison does for both ends.
    if (range) return this.lt(this.sub(range.value, range.low), this.sub(range.high, range.low));
    const [small, large] = unevenConditions(a, b);
    return small ? this.ifElse(small, large, this.zero) : this.apply('and', [a, b], a.ones & b.ones);
  }

  or(a: Term, b: Term): Term {
    if (isConstant(a) && !isConstant(b)) return this.or(b, a);
    if (a === b || b === this.zero) return a;
    if (isConstant(b) && (a.ones & ~b.ones) === 0) return b;
    const [small, large] = unevenConditions(a, b);
    return small ? this.ifElse(small, this.one, large) : this.apply('or', [a, b], a.ones | b.ones);
  }

  xor(a: Term, b: Term): Term {
    if (isConstant(a) && !isConstant(b)) return this.xor(b, a);
    if (b === this.zero) return a;
    if (isConstant(b) && hasConstant(a, 'xor')) return this.xor(a.args[0], this.xor(a.args[1], b));
    return this.apply('xor', [a, b], a === b ? 0 : a.ones | b.ones);
  }

  /** Of one bit. */
  not(a: Term): Term {
    return this.xor(a, this.one);
  }

  mask(a: Term, bits: number): Term {
    return this.and(a, this.constant(bits));
  }

  shl(a: Term, places: Term): Term {
    if (places === this.zero) return a;
    return this.apply('shl', [a, places], isConstant(places) ? a.ones << places.ones : upTo(a.ones * 2 ** places.ones));
  }

  shr(a: Term, places: Term): Term {
    if (places === this.zero) return a;
    return this.apply('shr', [a, places], isConstant(places) ? a.ones >>> places.ones : upTo(a.ones));
  }

  eq(a: Term, b: Term): Term {
    if (isConstant(a) && !isConstant(b)) return this.eq(b, a);
    if (a === b) return this.one;
    if (!isConstant(b)) return this.apply('eq', [a, b], 1);
    if ((b.ones & ~a.ones) !== 0) return this.zero;
    if (a.ones === 1) return b === this.one ? a : this.not(a);
    if (hasConstant(a, 'xor')) return this.eq(a.args[0], this.xor(a.args[1], b));
    if (a.keys === IF && isConstant(a.args[1]) && isConstant(a.args[2])) {
      return this.ifElse(a.args[0], this.eq(a.args[1], b), this.eq(a.args[2], b));
    }
    return this.apply('eq', [a, b], 1);
  }

  lt(a: Term, b: Term): Term {
    if (isConstant(b) && a.ones < b.ones) return this.one;
    if (isConstant(a) && a.ones >= b.ones) return this.zero;
    if (isConstant(a) && !isConstant(b)) return this.not(this.lt(b, this.constant(a.ones + 1)));
    return this.apply('lt', [a, b], a === b || b === this.zero ? 0 : 1);
  }

  /** An operator with no simplification but that of constants and tables. `ones` are the bits of its result that can be 1. */
  apply(op: Operator, args: readonly Term[], ones: number): Term {
    const compute = (values: readonly number[]): number => OPERATORS[op](values[0], values[1], values[2], values[3]);
    if (args.every(isConstant)) return this.constant(compute(args.map((arg) => arg.ones)));
    const table = asOneTable(args, compute);
    return table ? this.makeTable(...table) : this.make(op, args, ones);
  }

  ifElse(condition: Term, ifTrue: Term, ifFalse: Term): Term {
    if (isConstant(condition) || ifTrue === ifFalse) return condition === this.zero ? ifFalse : ifTrue;
    if (hasConstant(condition, 'xor') && condition.args[0].ones === 1) {
      return this.ifElse(condition.args[0], ifFalse, ifTrue);
    }
    if (ifTrue === this.one && ifFalse === this.zero) return condition;
    if (ifTrue === this.zero && ifFalse === this.one) return this.not(condition);
    return this.makeChoice([condition, ifTrue, ifFalse], IF);
  }

  /** `arms[n]` if the subject is `values[n]`, else `otherwise`. */
  choice(subject: Term, values: readonly number[], arms: readonly Term[], otherwise: Term): Term {
    if (isConstant(subject)) return arms[values.indexOf(subject.ones)] ?? otherwise;
    const isTable = values.length > MOST_ARMS_AS_IFS && isConstant(otherwise) && arms.every(isConstant);
    const table = isTable && this.table(subject, values, arms, otherwise);
    if (table) return table;
    const { keys, chosen } = groupArms(subject, values, arms, otherwise);
    if (keys.length <= MOST_ARMS_AS_IFS && keys.flat().length <= 2 * MOST_ARMS_AS_IFS) {
      return chosen.reduceRight((rest, arm, n) => this.ifElse(this.isAnyOf(subject, keys[n]), arm, rest));
    }
    return this.makeChoice([subject].concat(chosen), keys);
  }

  isAnyOf(subject: Term, values: readonly number[]): Term {
    return values.reduce((any, value) => this.or(any, this.eq(subject, this.constant(value))), this.zero);
  }

  /** `index`, or the last of `length` places if it is past them. */
  clamp(index: Term, length: number): Term {
    return this.ifElse(this.lt(index, this.constant(length)), index, this.constant(length - 1));
  }

  private table(index: Term, values: readonly number[], arms: readonly Term[], otherwise: Term): Term | undefined {
    const longest = TABLE_PADDING * values.length + 64;
    const length = index.ones < longest ? index.ones + 1 : values.reduce((most, value) => Math.max(most, value)) + 2;
    if (length > longest) return undefined;
    const table = new Array<number>(length).fill(otherwise.ones);
    for (let n = 0; n < values.length; n++) if (values[n] < length) table[values[n]] = arms[n].ones;
    return this.makeTable(this.clamp(index, length), table);
  }

  private makeTable(index: Term, table: readonly number[]): Term {
    if (table.every((entry) => entry === table[0])) return this.constant(table[0]);
    return this.make(
      'table',
      [index],
      table.reduce((bits, entry) => bits | entry),
      table.join(),
      { table },
    );
  }

  private makeChoice(args: readonly Term[], keys: Keys): Term {
    let ones = 0;
    for (let n = 1; n < args.length; n++) ones |= args[n].ones;
    const table = asOneTable(args, (values) => values[1 + armFor(keys, values[0])]);
    return table
      ? this.makeTable(...table)
      : this.make('choice', args, ones, keys === IF ? '' : keys.join(';'), { keys });
  }

  private make(
    op: Term['op'],
    args: readonly Term[],
    ones: number,
    tag: string | number = '',
    details: Details = {},
  ): Term {
    if (ones === 0) return this.zero;
    let key = op + tag;
    for (let n = 0; n < args.length; n++) key += ` ${args[n].id}`;
    return this.made.get(key) ?? this.create(key, op, args, ones, details);
  }

  private create(key: string | number, op: Term['op'], args: readonly Term[], ones: number, details: Details): Term {
    const id = this.made.size;
    if (id >= MOST_TERMS) throw new InputError(`the design is too large to run: it has over ${MOST_TERMS} operations`);
    let size = args.length > 0 ? 1 : 0;
    for (let n = 0; n < args.length; n++) size = Math.min(size + args[n].size, GREATEST_SIZE);
    const { variable, keys, table } = details;
    const term = { id, op, args, ones: ones >>> 0, size, variable, keys, table };
    this.made.set(key, term);
    return term;
  }
}

/** Joins the arms that are alike, and drops those that the subject cannot select. `chosen` ends with the default. */
export function groupArms<Arm>(
  subject: Term,
  values: readonly number[],
  arms: readonly Arm[],
  otherwise: Arm,
): { keys: Keys; chosen: Arm[] } {
  const groups = new Map<Arm, number[]>();
  let covered = 0;
  for (let n = 0; n < values.length; n++) {
    if ((values[n] & ~subject.ones) !== 0 || arms[n] === otherwise) continue;
    addTo(groups, arms[n], values[n]);
    covered++;
  }
  const [keys, chosen] = [[...groups.values()], [...groups.keys()]];
  if (covered === 2 ** OPERATORS.popcnt(subject.ones)) return { keys: keys.slice(0, -1), chosen };
  return { keys, chosen: [...chosen, otherwise] };
}
