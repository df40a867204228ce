// The variables of blocks and functions, where a simulator treats them otherwise than Yosys does.

import { groupedBy } from '../../grouped.ts';
import { oldReadsIn } from './old-values.ts';
import { type Module, type Process, piecesOf } from './syntax.ts';
import { variableOf } from './temporaries.ts';

/** Each call has its own copy of a function's variables. Its result, `$result`, is x until it is set, as in Icarus. */
const COPY_FOR_CALL = /\$func\$[^$]*\$\d+(?=\.[^$]*$)/;
const AUTOMATIC = /\b(?:function|task)\s+automatic\b(?:[^;([]|\[[^\]]*\])*?(\w+)\s*[;(]/g;
/** A statement that sets a variable, or a part of one, with `<=`. */
const DEFERRED = /(?:^|[;:)]|\bbegin|\belse)\s*(\w+|\{[^;]*?\})\s*(?:(?:\[[^;]*?\]|\.\w+)\s*)*<=[^;]*/gm;

/** `f.k` for each copy of the variable `k` of the function `f`. */
export function nameInSource(name: string): string {
  return name.replace(COPY_FOR_CALL, '');
}

/** The functions and tasks whose variables start afresh in each call. */
export function automaticFunctionsIn(texts: readonly string[]): Set<string> {
  return new Set(texts.flatMap((text) => [...text.matchAll(AUTOMATIC)].map(([, name]) => name)));
}

export function markLoopCounters({ wires }: Module): void {
  const counters = new Set(wires.map(({ name }) => /\$for_loop\$\d+\[-?\d+\]\.([\w.]+)$/.exec(name)?.[1]));
  for (const wire of wires) wire.isLoopCounter = counters.has(wire.name.slice(wire.name.lastIndexOf('.') + 1));
}

/**
 * Makes a static function's variable keep its value from one call to the next, where that value is read. What cannot be
 * run as a simulator would goes into each process's `staleReads`. `code` is the module's source.
 */
export function resolveOldValues(module: Module, code: string, automatic: ReadonlySet<string>): void {
  const { wires, processes } = module;
  const updated = (process: Process) => process.syncs.flatMap(({ updates }) => updates.flatMap(piecesOf));
  // Yosys ends each call by setting its variables to x.
  const isForgotten = ([[wire], [value]]: ReturnType<typeof updated>[number]): boolean =>
    typeof value === 'string' && COPY_FOR_CALL.test(wires[wire].name);
  const forgotten = new Set(
    processes
      .flatMap(updated)
      .filter(isForgotten)
      .map(([[wire]]) => wire),
  );
  const copies = groupedBy(forgotten, (wire) => nameInSource(wires[wire].name));
  const functionOf = (name: string): string => /(\w*)\$func\$/.exec(name)?.[1] ?? '';

  for (const process of processes.filter(({ isInitial }) => !isInitial)) {
    const isCombinational = process.syncs.some(({ kind }) => kind === 'always');
    const variables = updated(process)
      .map(([[wire]]) => wire)
      .filter((wire) =>
        forgotten.has(wire)
          ? !automatic.has(functionOf(wires[wire].name))
          : isCombinational && !wires[wire].name.includes('$'),
      );
    if (variables.length === 0) continue;
    process.staleReads = oldReadsIn(module, process, new Set(variables)).flatMap(({ name, run, isSetLater }) => {
      const [shown, owner] = [nameInSource(name), functionOf(name)];
      const refused = (cause: string) => ({ name, run, message: `${shown} can be read before it is set, ${cause}` });
      const isOwn = new RegExp(`\\b(function|task)\\b[^;]*\\b${owner}\\s*[;(]`);
      if (owner && (copies.get(shown)?.length !== 1 || !isOwn.test(code)))
        return refused(
          `and then has what another call of ${owner} left in it; give it a value at the top of ${owner}, or in an else or a default`,
        );
      if (isCombinational && isSetLater && !isDeferred(name, code))
        return refused('so a simulator gives its old value and a chip its new one; set it first');
      if (owner) keep(module, process, name);
      return [];
    });
  }
}

/** After a `<=` the block runs again with the new value, and so comes to the chip's result. */
function isDeferred(name: string, code: string): boolean {
  const [local] = /\w+(?=(\[\d+\])*$)/.exec(name) ?? [];
  return (
    !name.includes('$') &&
    [...code.matchAll(DEFERRED)].some(([, target]) => target.split(/\W/).includes(local as string))
  );
}

/** Has the process leave a variable at its final value, and not at x. */
function keep({ wires }: Module, { syncs }: Process, name: string): void {
  const variable = wires.findIndex((wire) => wire.name === name);
  const finals = [...wires.entries()].filter(
    ([, wire]) => wire.name.startsWith('$0\\') && variableOf(wire).name === name,
  );
  for (const sync of syncs) {
    sync.updates = sync.updates.filter(([[target]]) => target[0] !== variable);
    for (const [number, wire] of finals)
      sync.updates.push([[[variable, variableOf(wire).low, wire.width]], [[number, 0, wire.width]]]);
  }
}
