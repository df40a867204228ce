// Compiles parts that run on one edge. What several of them need is computed first, if any of those is awake.

import { type Variable, WORD_BITS } from '../layout.ts';
import type { Write } from '../lower/step.ts';
import { OPERATORS, type Term } from '../lower/term.ts';
import { BlockCompiler, type Hooks } from './blocks.ts';
import type { Code, Place } from './code.ts';
import { ExpressionCompiler, keptIn } from './expressions.ts';
import { Locals, type ModuleWriter } from './module.ts';
import { type Part, Placement, type Site } from './placement.ts';

const SHARED_TERMS_IN_FUNCTION = 200;

export interface Target {
  readonly module: ModuleWriter;
  /** Those of the function in which the code will stand. With none, each piece becomes a function of its own. */
  readonly locals: Locals | undefined;
}

/** Code that is needed only if one of `bits` is awake. */
export interface Piece {
  readonly bits: number;
  readonly code: Code;
}

/** `shared` is to run before `bodies`, which has a piece for each part. */
export function compileParts(
  target: Target,
  parts: readonly Part[],
  hooks: Hooks,
): { shared: Piece[]; bodies: Piece[] } {
  const { module } = target;
  const placement = new Placement(parts);
  const kept = new Map<Site, Place>();

  // A term is needed by all the parts that need those computed from it, so this order has it before them.
  const sites = keptIn(placement.root).sort(([, one], [, other]) => byBits(one.bits, other.bits));
  const shared = runsOf(sites, ([, { bits }]) => bits).map((run) => {
    const code = emit(target, (locals) => {
      const expressions = new ExpressionCompiler(module, locals, kept, (variable) => hooks.placeOf(variable).get);
      return run.map(([term, site]) => expressions.keep(term, site, module.addWord()));
    });
    return { bits: run[0][1].bits, code };
  });

  const writtenEarlier = new Set<Variable>();
  const copies = new Map<Variable, { place: Place; bits: number }>();
  const bodies = parts.map(({ block, bits }, n) => {
    const earlierCopyOf = (variable: Variable): Place | undefined => {
      if (!writtenEarlier.has(variable)) return undefined;
      const copy = copies.get(variable) ?? { place: module.addWord(), bits };
      copies.set(variable, { ...copy, bits: copy.bits | bits });
      return copy.place;
    };
    const written: Variable[] = [];
    const code = emit(target, (locals) =>
      new BlockCompiler(module, locals, hooks, kept, earlierCopyOf).compile(block, placement.parts[n], written),
    );
    for (const variable of written) writtenEarlier.add(variable);
    return { bits, code };
  });

  for (const [variable, { place, bits }] of copies) shared.push({ bits, code: place.set(hooks.placeOf(variable).get) });
  shared.sort((one, other) => byBits(one.bits, other.bits));
  const merged = runsOf(shared, ({ bits }) => bits).map((run) => ({
    bits: run[0].bits,
    code: run.map(({ code }) => code),
  }));
  return { shared: merged, bodies };
}

/** For steps that always run together. */
export function compileBlock(target: Target, block: Part['block'], hooks: Hooks): Code {
  return block.length > 0 ? compileParts(target, [{ block, bits: -1 }], hooks).bodies[0].code : [];
}

/** Code that computes `terms`, and the places where it leaves their values. */
export function compileValues(target: Target, terms: readonly Term[], hooks: Hooks): { code: Code; places: Place[] } {
  const results = new Map<Variable, Place>();
  const writes = terms.map((value): Write => {
    const variable = { slot: -1, width: WORD_BITS, length: 1 };
    results.set(variable, target.locals?.add() ?? target.module.addWord());
    return { kind: 'write', variable, value };
  });
  const placeOf = (variable: Variable): Place => results.get(variable) ?? hooks.placeOf(variable);
  return { code: compileBlock(target, writes, { placeOf, flagsOf: () => [] }), places: [...results.values()] };
}

function emit({ module, locals }: Target, write: (locals: Locals) => Code): Code {
  if (locals) return write(locals);
  const own = new Locals(module);
  return module.addFunction(own, write(own));
}

function byBits(one: number, other: number): number {
  return one === other ? 0 : OPERATORS.popcnt(other >>> 0) - OPERATORS.popcnt(one >>> 0) || one - other;
}

/** Cuts `items` wherever their bits change, and where a function would grow too long. */
function runsOf<Item>(items: readonly Item[], bitsOf: (item: Item) => number): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && bitsOf(run[0]) === bitsOf(item) && run.length < SHARED_TERMS_IN_FUNCTION) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
