// Slips that a trace cannot place: a race shows in whichever register loses it, and a loop leaves no trace at all.
// They are looked for in the Verilog's text, and only once a run has failed.

import { printable } from '../../model/errors.ts';
import { postOrder } from '../../model/graph.ts';
import type { Design } from '../../model/kit/design.ts';
import type { Slip } from '../../model/verify/diagnosis.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';
import { blank, lineAt, withoutComments } from '../../model/verilog/source-text.ts';

const LONGEST_LOOP_SHOWN = 8;
const FALLING_CLOCK = /\bnegedge\s+(?:clk|CLOCK_10)\b/g;
const BLOCKING_ASSIGNMENT = /(?:[;):]|\bbegin\b|\belse\b)\s*(\w+)\s*(?:\[[^\]]*\]\s*)?=(?!=)/dg;
const UNCLOCKED_BLOCK =
  /\b(?:initial|function|always(?:_comb)?)\b(?![^;]{0,99}edge\b)[\s\S]*?(?=\b(?:always\w*|task|endmodule)\b|$)/g;
const CONTINUOUS_ASSIGNMENT = /\b(?:assign|wire)\b\s*(?:\[[^\]]*\]\s*)?(\w+)\s*=([^;]*)/g;

/** Blocks on the falling edge, and blocking assignments to registers that `design` has. */
export function findRaces({ sources, files }: VerilogProject, design: Design): Slip[] {
  const registers = new Set(design.registers.map(({ path }) => path.replace(/.*\.|\[\d+\]$/g, '')));
  return sources.flatMap((file) => {
    const code = withoutComments(files[file]).replace(UNCLOCKED_BLOCK, blank);
    const edges = [...code.matchAll(FALLING_CLOCK)].map(({ index }) => ({
      place: placeOf(file, code, index),
      cause: 'this block runs when the clock falls; the chip does everything on posedge',
    }));
    const assignments = [...code.matchAll(BLOCKING_ASSIGNMENT)]
      .filter(([, name]) => registers.has(name))
      .map(({ 1: name, indices }) => ({
        place: placeOf(file, code, indices?.[1]?.[0] as number),
        cause: `${name} is assigned with =, so what reads it on the same edge may see the new value; use <=`,
      }));
    return [...edges, ...assignments];
  });
}

/** A wire that is computed from itself, by way of the continuous assignments of one file. */
export function findLoop({ sources, files }: VerilogProject): Slip | undefined {
  for (const file of sources) {
    const code = withoutComments(files[file]);
    const drivers = new Map(Array.from(code.matchAll(CONTINUOUS_ASSIGNMENT), (match) => [match[1], match]));
    const loop = loopIn(
      new Map([...drivers].map(([name, [, , value]]) => [name, value.match(/(?<!['\w])\w+/g) ?? []])),
    );
    if (loop) {
      const place = placeOf(file, code, drivers.get(loop[0])?.index as number);
      return { place, cause: loop.slice(0, LONGEST_LOOP_SHOWN).join(' is computed from ') };
    }
  }
  return undefined;
}

/** The wires on a loop, with the first again at the end. */
function loopIn(reads: ReadonlyMap<string, string[]>): string[] | undefined {
  let first: string[] | undefined;
  postOrder(
    reads.keys(),
    (wire) => (first ? [] : (reads.get(wire) ?? [])),
    (loop) => {
      first ??= [...loop, loop[0]];
    },
  );
  return first;
}

function placeOf(file: string, code: string, index: number): string {
  return `${printable(file)}:${lineAt(code, index)}`;
}
