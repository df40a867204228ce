// Compiles expressions. A wire is computed where it is used, so it costs nothing in the branches that do not read it.

import { source } from '../kit/signal.ts';
import { allOnes, Constant, type Operation, type Value } from '../kit/value.ts';
import { costOf, isStored, type Stored } from './dataflow.ts';
import type { Layout } from './layout.ts';
import { arrayWord, type Code, choose, i32, op, type Place, word } from './wasm.ts';

/** Work of up to this cost is cheaper to do than to branch around. */
const CHEAP = 4;

export class ExpressionCompiler {
  /** Registers that may already have been written on this edge, and so are read from their copies. */
  overwritten: ReadonlySet<Stored> = new Set();
  private readonly layout: Layout;
  private readonly inLocals: ReadonlyMap<Stored, { now: Place; old: Place }>;

  constructor(layout: Layout, inLocals: ReadonlyMap<Stored, { now: Place; old: Place }> = new Map()) {
    this.layout = layout;
    this.inLocals = inLocals;
  }

  place(signal: Stored): Place {
    return this.inLocals.get(signal)?.now ?? word(this.layout.slot(signal));
  }

  oldPlace(signal: Stored): Place {
    return this.inLocals.get(signal)?.old ?? word(this.layout.oldSlot(signal));
  }

  /** Code that leaves the value on the stack, with zeros above its width. */
  compile(value: Value): Code {
    const origin = source(value);
    if (origin instanceof Constant) return i32(origin.value);
    if (isStored(origin)) return (this.overwritten.has(origin) ? this.oldPlace(origin) : this.place(origin)).get;
    return this.operation(origin as Operation);
  }

  private operation(operation: Operation): Code {
    const { operator, operands, width } = operation;
    const [left, right] = operands;
    switch (operator) {
      case 'select':
        return this.select(operation);
      case 'concat':
        return this.concat(operands);
      case 'not':
        return width === 1 ? [this.compile(left), op.eqz] : [this.compile(left), i32(allOnes(width)), op.xor];
      case 'parity':
        return truncate([this.compile(left), op.popcnt], 1);
      case 'and':
      case 'or':
        return width === 1 ? this.logic(operator, left, right) : this.binary(operator, left, right);
      case 'add':
      case 'sub':
      case 'shl':
        return truncate(this.binary(operator, left, right), width);
      case 'shr': {
        const bitsLeft = left.width - (right instanceof Constant ? right.value : 0);
        const shifted = this.binary(operator, left, right);
        return width < bitsLeft ? truncate(shifted, width) : shifted;
      }
      default:
        return this.binary(operator, left, right);
    }
  }

  private binary(operator: keyof typeof op, left: Value, right: Value): Code {
    return [this.compile(left), this.compile(right), op[operator]];
  }

  /** The cheaper side goes first, and a costly second side is evaluated only if it matters. */
  private logic(operator: 'and' | 'or', left: Value, right: Value): Code {
    const [cheap, costly] = costOf(left) <= costOf(right) ? [left, right] : [right, left];
    if (costOf(costly) <= CHEAP || costOf(cheap) > CHEAP) return this.binary(operator, cheap, costly);
    const rest = this.compile(costly);
    return operator === 'and' ? choose(this.compile(cheap), rest, i32(0)) : choose(this.compile(cheap), i32(1), rest);
  }

  private concat([high, ...rest]: readonly Value[]): Code {
    return [this.compile(high), rest.map((part) => [i32(part.width), op.shl, this.compile(part), op.or])];
  }

  private select(operation: Operation): Code {
    const [index, ...choices] = operation.operands;
    const indexCode = this.compile(index);
    if (choices.length === 2 && choices.every((choice) => costOf(choice) <= CHEAP)) {
      return [this.compile(choices[1]), this.compile(choices[0]), indexCode, op.select];
    }
    const firstSlot = this.arraySlot(operation, choices);
    return firstSlot === undefined ? this.decisionTree(indexCode, choices) : arrayWord(firstSlot, indexCode).get;
  }

  /** Where `choices` start, if they can be read as an array: the words of a memory, or a table of constants. */
  private arraySlot(operation: Operation, choices: readonly Value[]): number | undefined {
    if (this.layout.tableSlots.has(operation)) return this.layout.tableSlots.get(operation);
    if (!choices.every(isStored) || choices.some((choice) => this.inLocals.has(choice))) return undefined;
    const slots = choices.map((choice) =>
      this.overwritten.has(choice) ? this.layout.oldSlot(choice) : this.layout.slot(choice),
    );
    return slots.every((slot, n) => slot === slots[0] + n) ? slots[0] : undefined;
  }

  private decisionTree(index: Code, choices: readonly Value[]): Code {
    if (choices.length === 1) return this.compile(choices[0]);
    const half = choices.length / 2;
    const [lower, upper] = [choices.slice(0, half), choices.slice(half)];
    return choose([index, i32(half), op.and], this.decisionTree(index, upper), this.decisionTree(index, lower));
  }
}

function truncate(code: Code, width: number): Code {
  return [code, i32(allOnes(width)), op.and];
}
