// Turns the kit's expressions and statements into terms and steps.

import { bottomUp } from '../../graph.ts';
import { isStored, type Stored } from '../../kit/reads.ts';
import { type Input, type Memory, MemoryRead, operandsOf, Wire } from '../../kit/signal.ts';
import type { Assignment, Branch, Statement } from '../../kit/statement.ts';
import { type Case, Constant, type Operation, type Value } from '../../kit/value.ts';
import { type Layout, WORD_BITS, wordWidths } from '../layout.ts';
import { Arithmetic } from './arithmetic.ts';
import { type Fields, fieldsOf, join, pack, slice } from './fields.ts';
import { type Block, fork, ifThen, type Write } from './step.ts';
import { isConstant, lowBits, type Term } from './term.ts';
import { groupArms, type Terms } from './terms.ts';

/** Inputs that are taken to have these values, so that all which follows from them is worked out beforehand. */
export type Assumptions = ReadonlyMap<Input, number>;

export class Lowering {
  private readonly terms: Terms;
  private readonly layout: Layout;
  private readonly assumptions: Assumptions;
  private readonly arithmetic: Arithmetic;
  private readonly fields = bottomUp<Value, Fields>(operandsOf, (value) => this.lower(value));

  constructor(terms: Terms, layout: Layout, assumptions: Assumptions) {
    this.terms = terms;
    this.layout = layout;
    this.assumptions = assumptions;
    this.arithmetic = new Arithmetic(terms);
  }

  /** Lowest first. */
  words(value: Value): Term[] {
    return pack(this.terms, this.fields(value), value.width);
  }

  /** For a value of at most 32 bits. */
  word(value: Value): Term {
    return this.words(value)[0];
  }

  block(statements: readonly Statement[]): Block {
    return statements.flatMap((step) => (step.kind === 'branch' ? this.branch(step) : this.assignment(step)));
  }

  private branch({ subject, arms, otherwise }: Branch): Block {
    const term = this.word(subject);
    if (isConstant(term)) return this.block(arms.get(term.ones) ?? otherwise);
    const { keys, chosen } = groupArms(term, [...arms.keys()], [...arms.values()], otherwise);
    return fork(
      this.terms,
      term,
      keys,
      chosen.map((arm) => this.block(arm)),
    );
  }

  private assignment({ targets: [target], address, value, mask }: Assignment): Block {
    const { terms } = this;
    const { variables, index: place } = this.layout.locate(target);
    const [index, isInRange] = address
      ? this.index(target.memory as Memory, address)
      : [place === undefined ? undefined : terms.constant(place), terms.one];
    const [words, masks] = [this.words(value), mask && this.words(mask)];
    const writes = variables.flatMap((variable, n): Write[] => {
      if (masks?.[n] === terms.zero) return [];
      const isWhole = masks?.[n] === terms.constant(lowBits(variable.width));
      return [{ kind: 'write', variable, index, value: words[n], mask: isWhole ? undefined : masks?.[n] }];
    });
    return ifThen(terms, isInRange, writes);
  }

  private index({ words }: Memory, address: Value): [index: Term, isInRange: Term] {
    return this.arithmetic.narrow(this.words(address), words.length);
  }

  private lower(value: Value): Fields {
    if (value instanceof Wire) return this.fields(value.driver as Value);
    if (value instanceof Constant) return fieldsOf([this.terms.constant(value.value)], value.width);
    if (isStored(value)) return fieldsOf(this.stored(value), value.width);
    const { operator, operands, width } = value as Operation;
    if (operator === 'concat') return join(operands.map(this.fields).reverse());
    if ((operator === 'shl' || operator === 'shr') && operands[1] instanceof Constant) {
      const [fields, places] = [this.fields(operands[0]), Math.min(operands[1].value, operands[0].width)];
      if (operator === 'shr' && places + width <= operands[0].width) return slice(fields, places, width);
      const zeros = fieldsOf(
        wordWidths(width).map(() => this.terms.zero),
        width,
      );
      if (operator === 'shr') return slice(join([fields, zeros]), places, width);
      return slice(join([slice(zeros, 0, places), fields]), 0, width);
    }
    return fieldsOf(this.compute(value as Operation), width);
  }

  private stored(signal: Stored): Term[] {
    const { terms } = this;
    const assumed = this.assumptions.get(signal);
    if (assumed !== undefined) return [terms.constant(assumed)];
    const { variables, index } = this.layout.locate(signal);
    return variables.map((variable) => terms.load(variable, index === undefined ? undefined : terms.constant(index)));
  }

  private compute(operation: Operation): Term[] {
    const { terms, arithmetic } = this;
    const { operator, operands, width } = operation;
    if (operation instanceof MemoryRead) return this.read(operation.memory, operands[0]);
    if (operator === 'select' || operator === 'case') return this.choice(operation);
    const a = this.words(operands[0]);
    if (operator === 'parity') return [arithmetic.parity(a)];
    if (operator === 'not') return wordWidths(width).map((bits, n) => terms.xor(a[n], terms.constant(lowBits(bits))));
    const b = this.words(operands[1]);
    switch (operator) {
      case 'and':
      case 'or':
      case 'xor':
        return a.map((word, n) => terms[operator](word, b[n]));
      case 'shl':
      case 'shr':
        return arithmetic.shift(operator, a, b);
      case 'eq':
      case 'lt':
        return [arithmetic[operator](a, b)];
      case 'ne':
        return [terms.not(arithmetic.eq(a, b))];
      case 'gt':
        return [arithmetic.lt(b, a)];
      case 'ge':
        return [terms.not(arithmetic.lt(a, b))];
      case 'le':
        return [terms.not(arithmetic.lt(b, a))];
      default:
        return arithmetic[operator as 'add' | 'sub' | 'mul' | 'div' | 'mod'](a, b);
    }
  }

  private read(memory: Memory, address: Value): Term[] {
    const { terms } = this;
    const [index, isInRange] = this.index(memory, address);
    const safeIndex = terms.clamp(index, memory.words.length);
    return this.layout
      .variablesOf(memory)
      .map((variable) => terms.ifElse(isInRange, terms.load(variable, safeIndex), terms.zero));
  }

  private choice(operation: Operation): Term[] {
    const { operator, operands, width } = operation;
    const [subject, ...rest] = operands.map((operand) => this.words(operand));
    const otherwise = operator === 'case' ? rest.shift() : undefined;
    const keys = operator === 'case' ? (operation as Case).keys : rest.map((_, n) => n);
    return Array.from({ length: Math.ceil(width / WORD_BITS) }, (_, n) => {
      const arms = rest.map((words) => words[n]);
      // A select has an arm for every value of its subject, so its last can serve as the default.
      return this.terms.choice(subject[0], keys, arms, otherwise?.[n] ?? arms[arms.length - 1]);
    });
  }
}
