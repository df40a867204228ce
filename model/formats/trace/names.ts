// Finds signals in a trace by the names that people give them.

import { InputError, printable, quote, suggest } from '../../errors.ts';
import { distinctNets, holdsBits, type Slice, type Trace, toSlice, type Variable } from './trace.ts';

const MOST_LISTED = 8;

/**
 * The one signal that `name` means. A name is any end of a dotted path, in any letter case, and may select from a
 * vector: `uo_out[2]`, `dut.uo_out[7:4]`. A whole path wins over an end of one, and the right letter case over another.
 */
export function findSignal({ file, variables }: Pick<Trace, 'file' | 'variables'>, name: string): Slice {
  const matches = allMatches(variables, name);
  if (matches.length === 0) throw new InputError(`${file} has no signal ${quote(name)}; ${cureFor(name, variables)}`);
  const tests: ((found: string) => boolean)[] = [
    (found) => found === name,
    (found) => simplify(found) === simplify(name),
    (found) => found.endsWith(name),
    () => true,
  ];
  const ranks = tests.map((test) => matches.filter((slice) => test(nameOf(slice))));
  const best = distinct(ranks.find((rank) => rank.length > 0) as Slice[]);
  if (best.length > 1) throw new InputError(`${quote(name)} could be ${listSignals(best)}; give more of its path`);
  return best[0];
}

/** A name by which `findSignal` finds it. */
export function nameOf({ variable: { path, left, right, width: whole }, low, width }: Slice): string {
  if (width === whole) return path;
  const numberOf = (offset: number): number => right + Math.sign(left - right) * offset;
  return `${path}[${width > 1 ? `${numberOf(low + width - 1)}:` : ''}${numberOf(low)}]`;
}

/** For a message: `a, b or c`. */
export function listSignals(slices: readonly Slice[]): string {
  const names = slices.slice(0, MOST_LISTED).map((slice) => printable(nameOf(slice)));
  if (slices.length > MOST_LISTED) names.push(`${slices.length - MOST_LISTED} more`);
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names) || 'none';
}

/** Letter case and the backslash of an escaped identifier make no difference. */
function simplify(name: string): string {
  return name.toLowerCase().replaceAll('\\', '');
}

function allMatches(variables: readonly Variable[], name: string): Slice[] {
  const wanted = simplify(name).replaceAll(' [', '[');
  const selection = /^(.+)\[(-?\d+)(?::(-?\d+))?\]$/.exec(wanted);
  // Few variables pass this quick test, and only their paths need be built.
  const stem = new RegExp(/\w*/.exec(wanted.split(/[./]/).at(-1) as string)?.[0] ?? '', 'i');
  return variables
    .filter((variable) => stem.test(variable.name) && holdsBits(variable))
    .flatMap((variable) => {
      const path = simplify(variable.path);
      if (endsIn(path, wanted)) return toSlice(variable);
      if (!selection || !endsIn(path, selection[1])) return [];
      return select(variable, Number(selection[2]), Number(selection[3] ?? selection[2])) ?? [];
    });
}

/** A flattened netlist has its hierarchy inside the names, with slashes. */
function endsIn(path: string, end: string): boolean {
  return path.endsWith(end) && (path.length === end.length || './'.includes(path[path.length - end.length - 1]));
}

function select(variable: Variable, from: number, to: number): Slice | undefined {
  const direction = variable.left < variable.right ? -1 : 1;
  const [high, low] = [from, to].map((number) => direction * (number - variable.right) + 0);
  return low >= 0 && high >= low && high < variable.width ? { variable, low, width: high - low + 1 } : undefined;
}

/** Outermost first, and each net only once. */
function distinct(slices: readonly Slice[]): Slice[] {
  const depthOf = ({ variable }: Slice): number => variable.path.split('.').length;
  return distinctNets(slices.toSorted((a, b) => depthOf(a) - depthOf(b)));
}

function cureFor(name: string, variables: readonly Variable[]): string {
  const [vector] = distinct(allMatches(variables, name.replace(/\[[^[]*\]$/, '')));
  if (vector) return `${printable(nameOf(vector))} has bits [${vector.variable.left}:${vector.variable.right}]`;
  const depth = name.split('.').length;
  const endings = variables.filter(holdsBits).map(({ path }) => path.split('.').slice(-depth).join('.'));
  return suggest(name, endings, '`snake-asic signals` lists the names');
}
