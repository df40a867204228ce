// The proof as `compare` uses it: whatever goes wrong in it is a remark, never an error.

import { InputError } from '../../errors.ts';
import { type ChipName, getChip } from '../../game/chips.ts';
import { OUTPUT_PORTS } from '../../ports.ts';
import type { VerilogProject } from '../../verilog/project.ts';
import type { Proof } from '../compare/comparison.ts';
import { maskOf } from '../difference/pin-change.ts';
import type { Column } from '../lockstep/columns.ts';
import { describeScope, prove } from './prove.ts';

/** It runs Yosys in the calling thread, for as long as that takes. */
export async function tryProof(
  chip: ChipName,
  project: VerilogProject,
  ignore: readonly Column[] = [],
): Promise<Proof> {
  const { design } = getChip(chip);
  const ignored = maskOf(ignore);
  const ignoredBits = Object.fromEntries(OUTPUT_PORTS.map((port, n) => [port, (ignored >> (8 * n)) & 0xff]));
  try {
    const failures = await prove(design, project, ignoredBits);
    if (failures.length === 0)
      return { outcome: 'proved', remarks: [`Yosys proved it for ${describeScope(design, ignore.length > 0)}.`] };
    return { outcome: 'not proved', remarks: failures.map(({ signal, reason }) => `${signal}: ${reason}`) };
  } catch (error) {
    if (error instanceof InputError) return { outcome: 'not proved', remarks: [error.message] };
    throw error;
  }
}
