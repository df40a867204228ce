// Every single fault in the Verilog of every chip. A module that several chips use is tried in each.

import { CHIP_NAMES, type ChipName } from '../../model/game/chips.ts';
import { projectOfChip } from '../../tui/host/verilog-project.ts';
import { type Fault, faultsIn } from './faults.ts';
import { VERILOG_SLIPS } from './verilog-slips.ts';

export interface VerilogFault extends Fault {
  readonly chip: ChipName;
}

/** Each one's name begins with its chip's. */
export async function verilogFaults(): Promise<VerilogFault[]> {
  const faults: VerilogFault[] = [];
  for (const chip of CHIP_NAMES) {
    const { sources, files } = await projectOfChip(chip);
    const inChip = sources.toSorted().flatMap((path) => faultsIn(path, files[path], VERILOG_SLIPS));
    faults.push(...inChip.map((fault) => ({ ...fault, chip, name: `${chip} ${fault.name}` })));
  }
  return faults;
}
