// A process that is sent one fault after another, and runs `compare` on each with the proof off.
// It measures by its own CPU time, so that a busy machine changes neither the limits nor the figures.

import { InputError } from '../../model/errors.ts';
import { getChip } from '../../model/game/chips.ts';
import { compare } from '../../model/verify/compare/compare.ts';
import { tryProof } from '../../model/verify/proof/try-proof.ts';
import { designOf } from '../../model/verilog/design.ts';
import { readNetlist } from '../../model/verilog/read.ts';
import { projectOfChip } from '../../tui/host/verilog-project.ts';
import type { VerilogFault } from './verilog-faults.ts';

export type Trial =
  /** `seconds` are from reading the Verilog to the finished report, with Yosys already loaded. */
  | { readonly outcome: 'caught'; readonly by: string; readonly title: string; readonly seconds: number }
  /** The proof, tried afterwards, shows that the edit leaves the circuit as it was. */
  | { readonly outcome: 'same circuit' }
  /** The reader does not take the edited Verilog. */
  | { readonly outcome: 'refused' }
  | { readonly outcome: 'survived' };

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function tryFault({ chip, path, text }: VerilogFault): Promise<Trial> {
  const original = await projectOfChip(chip);
  const project = { ...original, files: { ...original.files, [path]: text } };
  const started = cpuMilliseconds();
  const design = designOf(await readNetlist(project));
  const { differences } = await compare(design, getChip(chip), { clock: cpuMilliseconds });
  if (differences.length === 0) {
    return { outcome: (await tryProof(chip, project)).outcome === 'proved' ? 'same circuit' : 'survived' };
  }
  const [{ foundBy, title }] = differences;
  return { outcome: 'caught', by: foundBy, title, seconds: (cpuMilliseconds() - started) / 1000 };
}

function refusal(error: unknown): Trial {
  if (error instanceof InputError) return { outcome: 'refused' };
  throw error;
}

process.on('message', async (fault: VerilogFault) => process.send?.(await tryFault(fault).catch(refusal)));
await readNetlist(await projectOfChip('datasheet'));
process.send?.('ready');
