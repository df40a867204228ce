// The variables of blocks and functions, where a simulator treats them otherwise than Yosys does.

import { groupedBy } from '../../grouped.ts';
import { localNameOf } from '../../kit/paths.ts';
import { type OldRead, oldReadsIn } from './old-values.ts';
import { isCombinational, type Module, type Process, piecesOf } from './syntax.ts';
import { isFinalValueOf, variableOf } from './temporaries.ts';

/** Each call has its own copy of a function's variables. Its result, `$result`, is x until it is set, as in Icarus. */
const COPY_FOR_CALL = /(\w*)\$func\$[^$]*\$\d+\.([^$]*)$/;
/** So has each round of a `for` loop, of the variables that its body declares. */
const COPY_FOR_ROUND = /^(?!.*\$func\$).*\$for_loop\$\d+\[-?\d+\]\./;
const FUNCTION = /\b(function|task)\b(?:[^;([]|\[[^\]]*\])*?(\w+)\s*[;(][\s\S]*?\bend\1\b/g;
/** A statement that sets a variable, or a part of one, with `<=`. */
const DEFERRED = /(?:^|[;:)]|\bbegin|\belse)\s*(\w+|\{[^;]*?\})\s*(?:(?:\[[^;]*?\]|\.\w+)\s*)*<=[^;]*/gm;

/** `f.k` for each copy of the variable `k` of the function `f`. */
export function nameInSource(name: string): string {
  return name.includes('$func$') ? name.replace(COPY_FOR_CALL, '$1.$2') : name;
}

/** The source of each function and task, by its name. */
export function functionsIn(code: string): Map<string, string> {
  return new Map([...code.matchAll(FUNCTION)].map(([text, , name]) => [name, text]));
}

export function markLoopCounters({ wires }: Module): void {
  const counters = new Set(wires.map(({ name }) => /\$for_loop\$\d+\[-?\d+\]\.(\w+)$/.exec(name)?.[1]));
  for (const wire of wires) wire.isLoopCounter = counters.has(localNameOf({ path: wire.name }));
}

/**
 * Makes a static function's variable keep its value from one call to the next, where that value is read. What cannot be
 * run as a simulator would goes into each process's `staleReads`. `code` is the module's source, and `everyFunction` has
 * those of the whole project, for calls into packages and included files.
 */
export function resolveOldValues(module: Module, code: string, everyFunction: ReadonlyMap<string, string>): void {
  const { wires, processes } = module;
  const ownFunctions = functionsIn(code);
  const functionOf = (name: string): string | undefined => COPY_FOR_CALL.exec(name)?.[1];
  const calls = groupedBy(
    wires.filter(({ name }) => name.includes('$func$') && !name.startsWith('$')),
    ({ name }) => nameInSource(name),
  );
  const statics = new Set(
    [...calls.values()].flatMap((copies) => {
      const [, owner = '', variable] = COPY_FOR_CALL.exec(copies[0].name) ?? [];
      return owner && outlivesCall(variable, ownFunctions.get(owner) ?? everyFunction.get(owner) ?? '') ? copies : [];
    }),
  );
  const whyRefused = ({ name, isSetLater }: OldRead, process: Process): string | undefined => {
    const owner = functionOf(name);
    if (COPY_FOR_ROUND.test(name))
      return 'and then has what another round of its loop left in it; declare it outside the loop';
    if (owner && (calls.get(nameInSource(name))?.length !== 1 || !ownFunctions.has(owner)))
      return `and then has what another call of ${owner} left in it; give it a value at the top of ${owner}, or in an else or a default`;
    if (isCombinational(process) && isSetLater && (owner || !isDeferred(name, code)))
      return 'so a simulator gives its old value and a chip its new one; set it first';
    return undefined;
  };

  for (const process of processes.filter(({ isInitial }) => !isInitial)) {
    const updates = process.syncs[0]?.updates.flatMap(piecesOf) ?? [];
    // Yosys also leaves the variables that an always_comb declares at x, which the inspector would show as 0.
    for (const [[wire], [value]] of updates)
      if (typeof value === 'string' && !wires[wire].name.includes('$')) keep(module, process, wires[wire].name);
    const variables = updates
      .map(([[wire]]) => wire)
      .filter(
        (wire) =>
          statics.has(wires[wire]) ||
          COPY_FOR_ROUND.test(wires[wire].name) ||
          (isCombinational(process) && !wires[wire].name.includes('$')),
      );
    if (variables.length === 0) continue;
    process.staleReads = oldReadsIn(module, process, new Set(variables)).flatMap((read) => {
      const cause = whyRefused(read, process);
      if (!cause && functionOf(read.name)) keep(module, process, read.name);
      return cause
        ? {
            ...read,
            message: `${shownName(read.name)} can be read before it is set, ${cause}`,
          }
        : [];
    });
  }
}

function shownName(name: string): string {
  return COPY_FOR_ROUND.test(name) ? localNameOf({ path: name }) : nameInSource(name);
}

/** `text` is the source of the variable's function. Each call sets the inputs, and all of an automatic one's afresh. */
function outlivesCall(variable: string, text: string): boolean {
  const inputs = text.replace(/\[[^\]]*\]/g, '').match(/\binput\b(?:(?!\boutput\b)[^;])*/g) ?? [];
  return !/^\w+\s+automatic\b/.test(text) && !inputs.join().split(/\W/).includes(variable);
}

/** After a `<=` the block runs again with the new value, and so comes to the chip's result. */
function isDeferred(name: string, code: string): boolean {
  const [local = ''] = /\w+(?=(\[\d+\])*$)/.exec(name) ?? [];
  return [...code.matchAll(DEFERRED)].some(([, target]) => target.split(/\W/).includes(local));
}

/** Has the process leave a variable at its final value, where Yosys would leave it at x. */
function keep({ wires }: Module, { syncs }: Process, name: string): void {
  const variable = wires.findIndex((wire) => wire.name === name);
  for (const sync of syncs) {
    sync.updates = sync.updates.filter(([[target]]) => target[0] !== variable);
    for (const [number, wire] of wires.entries()) {
      if (!isFinalValueOf(name, wire)) continue;
      sync.updates.push([[[variable, variableOf(wire).low, wire.width]], [[number, 0, wire.width]]]);
    }
  }
}
