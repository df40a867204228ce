// Which module is the chip, when the user has not said.

import { InputError, printable } from '../../errors.ts';
import { PORT_WIDTHS } from '../../ports.ts';
import { type Candidate, groupedByName } from './candidate.ts';
import type { Listing } from './listing.ts';
import type { Unit } from './outline.ts';

const PORTS = [...PORT_WIDTHS.keys()];
const OUR_TOPS = ['tt_um_snake', 'tt_um_snake_arcade'];
const MOST_NAMES_SHOWN = 6;

/** The outermost module with Tiny Tapeout's ports. A testbench or an FPGA's wrapper round it does not count. */
export function findTop(candidates: readonly Candidate[], { groups }: Listing, preferred: string | undefined): string {
  const declared = new Set(candidates.flatMap(({ pass }) => pass.declarations.map(({ unit }) => unit)));
  const units = declared.size > 0 ? [...declared] : candidates.flatMap((candidate) => candidate.units);
  const chips = units.filter(units.some(isChip) ? isChip : mayBeChip);
  const inner = namesBelow(chips, units);
  let outermost = chips.filter(({ name }) => !inner.has(name));
  // A top of the user's own that is given apart from ours, as in `mine.v rtl`, has only come to borrow modules from it.
  const groupOf = new Map(candidates.flatMap(({ file, units }) => units.map((unit) => [unit, groups.get(file)])));
  const ours = new Set(outermost.filter(({ name }) => OUR_TOPS.includes(name)).map((unit) => groupOf.get(unit)));
  const apart = outermost.filter((unit) => !ours.has(groupOf.get(unit)));
  if (apart.length > 0) outermost = apart;
  if (outermost.some(({ name }) => name === preferred)) return preferred as string;

  // A wrapper round the preferred module stands for it.
  const wrappers = outermost.filter((unit) => preferred !== undefined && namesBelow([unit], units).has(preferred));
  const complete = outermost.filter(hasEveryPort);
  const likeliest = [wrappers, complete].find(({ length }) => length > 0) ?? outermost;
  const names = [...new Set(likeliest.map(({ name }) => name))];
  if (names.length === 1) return names[0];
  if (names.length === 0) {
    const ports = PORTS.join(', ');
    throw new InputError(
      `the Verilog has no top module with Tiny Tapeout's ports (${ports}); add the file that has it`,
    );
  }
  const shown = names.slice(0, MOST_NAMES_SHOWN).join(', ') + (names.length > MOST_NAMES_SHOWN ? ', …' : '');
  throw new InputError(`the Verilog has ${names.length} top modules (${printable(shown)}); choose one with --top`);
}

/** One that is named as a top counts even if it lacks a port, so that the user is told of that port. */
function isChip(unit: Unit): boolean {
  return hasEveryPort(unit) || (unit.name.startsWith('tt_um_') && PORTS.some((port) => unit.header.has(port)));
}

/** The ports may come from a macro or an included file. */
function mayBeChip({ name, header }: Unit): boolean {
  return name.startsWith('tt_um_') || header.has('uo_out');
}

function hasEveryPort({ header }: Unit): boolean {
  return PORTS.every((port) => header.has(port));
}

/** All that `roots` instantiate, at any depth. */
function namesBelow(roots: readonly Unit[], units: readonly Unit[]): Set<string> {
  const byName = groupedByName(units, ({ name }) => [name]);
  const [reached, names] = [new Set(roots), new Set<string>()];
  for (const unit of reached) {
    for (const name of unit.mentions) {
      if (name === unit.name) continue;
      names.add(name);
      for (const child of byName.get(name) ?? []) reached.add(child);
    }
  }
  return names;
}
