// Yosys turns some arrays into registers, such as one with an asynchronous reset, and then drops the top bits of each
// index. A simulator keeps them: out of range, it reads x and writes nothing. The proof would not see that.

import { bitsToCount } from '../../kit/signal.ts';
import { elaborate } from '../../verilog/elaborate.ts';
import { sourceNameOf } from '../../verilog/messages.ts';
import type { VerilogProject } from '../../verilog/project.ts';
import { parseRtlil } from '../../verilog/rtlil/parse.ts';
import { digitsOf, type Module, sliceOf, widthOf, writesIn } from '../../verilog/rtlil/syntax.ts';
import { mapFiles } from '../../verilog/source-text.ts';
import type { Difference } from './cut.ts';

/** Yosys can keep an array whole only if no `assign` drives a word of it. */
const ASSIGN_TO_WORD = /\bassign(?=\s+\w+\s*\[)/g;

/** The arrays whose indices lose bits. They show when the Verilog is read again, with every array kept whole. */
export async function wideIndices(project: VerilogProject): Promise<Difference[]> {
  const files = mapFiles(project.files, (text) => text.replace(ASSIGN_TO_WORD, 'always @*'));
  const whole = await modulesOf({ ...project, files }, '-nomem2reg');
  const wide = [...whole].flatMap(([moduleName, module]) => {
    const accesses = [
      ...module.cells.map(({ parameters, ports }) => ({ memory: parameters.MEMID, address: ports.ADDR })),
      ...writesIn(module),
    ];
    return module.memories.flatMap(({ name, size, offset }) => {
      const kept = bitsToCount(offset + size);
      const isCut = accesses.some(
        ({ memory, address }) =>
          memory === name && digitsOf(sliceOf(address, kept, widthOf(address)))?.includes('1') !== false,
      );
      const reason = `has an index of over ${kept} bits in ${sourceNameOf(moduleName)}, which can be out of range; make it ${kept} bits wide`;
      return isCut ? { moduleName, signal: name, reason } : [];
    });
  });
  if (wide.length === 0) return [];
  // An array that Yosys keeps whole by itself loses nothing.
  const split = await modulesOf(project);
  return wide
    .filter(({ moduleName, signal }) => !split.get(moduleName)?.memories.some(({ name }) => name === signal))
    .map(({ signal, reason }) => ({ signal, reason }));
}

async function modulesOf(project: VerilogProject, readOptions?: string): Promise<Map<string, Module>> {
  const { files } = await elaborate(project, ['write_rtlil design.il'], readOptions);
  return parseRtlil(files['design.il']);
}
