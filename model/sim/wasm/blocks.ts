// Compiles the steps of one part. Variables are written in place, so one is copied first if a later step reads it.

import type { Variable } from '../layout.ts';
import { type Block, type Fork, incrementOf, type Write } from '../lower/step.ts';
import { IF, isConstant } from '../lower/term.ts';
import { arrayWord, type Code, i32, ifThen, op, type Place, setBits } from './code.ts';
import { ExpressionCompiler, keptIn } from './expressions.ts';
import type { Locals, ModuleWriter } from './module.ts';
import type { Scope, Site } from './placement.ts';

/** Bits to set somewhere. */
export type Flag = readonly [place: Place, bits: number];

/** What the rest of the simulator wants of the compiled code. */
export interface Hooks {
  placeOf(variable: Variable): Place;
  /** What to set when a variable changes. Variables with the same flags should give the same array. */
  flagsOf(variable: Variable): readonly Flag[];
  /** Code to run just before a write, if any. */
  beforeWrite?(write: Write): ((value: Code, present: Code) => Code) | undefined;
}

/** A block that is being compiled. */
class OpenBlock {
  /** For each variable that it has written, room for code just before the first step that did. */
  readonly firstWrites = new Map<Variable, Code[]>();
  readonly copies = new Map<Variable, Place>();
  /** For each set of flags, the bits that have changed in its variables. */
  readonly changes = new Map<readonly Flag[], Place>();
  readonly borrowed: Place[] = [];
}

export class BlockCompiler {
  private readonly locals: Locals;
  private readonly hooks: Hooks;
  private readonly expressions: ExpressionCompiler;
  private readonly earlierCopyOf: (variable: Variable) => Place | undefined;
  /** Outermost first. */
  private readonly open: OpenBlock[] = [];

  /** `earlierCopyOf` has the old value of a variable that an earlier part may have written. */
  constructor(
    module: ModuleWriter,
    locals: Locals,
    hooks: Hooks,
    kept: Map<Site, Place>,
    earlierCopyOf: (variable: Variable) => Place | undefined,
  ) {
    this.locals = locals;
    this.hooks = hooks;
    this.earlierCopyOf = earlierCopyOf;
    this.expressions = new ExpressionCompiler(module, locals, kept, (variable) => this.oldValue(variable).get);
  }

  /** The variables that it writes are added to `written`. */
  compile(block: Block, scope: Scope, written: Variable[]): Code {
    const open = new OpenBlock();
    this.open.push(open);
    const kept = keptIn(scope).sort(([, one], [, other]) => one.position - other.position);
    let next = 0;
    const steps = block.map((step, n) => {
      const before: Code[] = [];
      for (; kept[next]?.[1].position < scope.ends[n]; next++) {
        before.push(this.expressions.keep(...kept[next], this.borrow(open)));
      }
      if (step.kind === 'insert') return step.code;
      const variables = step.kind === 'write' ? [step.variable] : [];
      const code = step.kind === 'write' ? this.write(step, scope, open) : this.fork(step, scope, variables);
      for (const variable of variables) if (!open.firstWrites.has(variable)) open.firstWrites.set(variable, before);
      return [before, code];
    });
    this.open.pop();
    this.locals.giveBack([...open.borrowed, ...open.copies.values()]);
    for (const variable of open.firstWrites.keys()) written.push(variable);
    const flags = [...open.changes].map(([flags, changed]) =>
      flags.map(([place, bits]) => setBits(place, [i32(bits), i32(0), changed.get, op.select])),
    );
    return [steps, flags];
  }

  private borrow(open: OpenBlock): Place {
    open.borrowed.push(this.locals.borrow());
    return open.borrowed[open.borrowed.length - 1];
  }

  private oldValue(variable: Variable): Place {
    const earlier = this.earlierCopyOf(variable);
    if (earlier) return earlier;
    const place = this.hooks.placeOf(variable);
    const writer = this.open.find(({ firstWrites }) => firstWrites.has(variable));
    if (writer && !writer.copies.has(variable)) {
      // A borrowed local might have been in use since the point at which the copy goes in.
      const copy = this.locals.add();
      writer.copies.set(variable, copy);
      writer.firstWrites.get(variable)?.push(copy.set(place.get));
    }
    return writer?.copies.get(variable) ?? place;
  }

  private fork(fork: Fork, scope: Scope, written: Variable[]): Code {
    const subject = this.expressions.compile(fork.subject, scope);
    const scopes = scope.forks.get(fork) as Scope[];
    const arms = fork.blocks.map((arm, n) => this.compile(arm, scopes[n], written));
    if (fork.keys !== IF) return this.expressions.jump(subject, fork.keys, arms, false);
    return ifThen(subject, arms[0], fork.blocks[1].length > 0 ? arms[1] : undefined);
  }

  private write(write: Write, scope: Scope, open: OpenBlock): Code {
    const { expressions, hooks, locals } = this;
    const { variable, index, value, mask } = write;
    const [flags, check] = [hooks.flagsOf(variable), hooks.beforeWrite?.(write)];
    // A jump is well predicted for a constant, which is mostly what the variable holds already.
    const isPlain = !mask && (isConstant(value) || incrementOf(variable, value) !== 0);
    const hadChanges = open.changes.has(flags);
    if (flags.length > 0 && !isPlain && !hadChanges) open.changes.set(flags, this.borrow(open));

    const [address, result] = [locals.borrow(), locals.borrow()];
    const target = index ? arrayWord(variable.slot, address.get) : hooks.placeOf(variable);
    const whole = expressions.compile(value, scope);
    const merged = mask
      ? [whole, target.get, op.xor, expressions.compile(mask, scope), op.and, target.get, op.xor]
      : whole;
    const prepare = [index ? address.set(expressions.compile(index, scope)) : [], result.set(merged)];
    locals.giveBack([result, address]);

    const checked = [prepare, check?.(result.get, target.get) ?? []];
    const store = target.set(result.get);
    if (flags.length === 0) return [checked, store];
    if (isPlain) {
      const change = [store, flags.map(([place, bits]) => setBits(place, i32(bits)))];
      return [checked, isConstant(value) ? ifThen([target.get, result.get, op.ne], change) : change];
    }
    const changed = open.changes.get(flags) as Place;
    return [checked, changed.set([result.get, target.get, op.xor, hadChanges ? [changed.get, op.or] : []]), store];
  }
}
