// npm run prove. Exit status: 0 proved, 1 not proved, 2 bad usage or Verilog that Yosys cannot read.

import { Command, Option } from 'commander';
import { InputError } from '../../model/errors.ts';
import { CHIP_NAMES, type Chip, getChip } from '../../model/game/chips.ts';
import { describeScope, prove } from '../../model/verify/proof/prove.ts';
import { projectOfChip } from '../../tui/host/verilog-project.ts';
import { synthesize } from './synthesis.ts';

const options = new Command('npm run prove --')
  .description('Proves with Yosys that the TypeScript model and the Verilog are the same circuit.')
  .addOption(new Option('--chip <name>', 'the one chip to prove (default: all)').choices(CHIP_NAMES))
  .option('--size', 'also synthesize the Verilog, and count its cells and flip-flops')
  .addHelpText('after', '\nExample:\n  npm run prove -- --chip silicon --size')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ chip?: string; size?: boolean }>();

async function report(chip: Chip): Promise<void> {
  const { name, design } = chip;
  const verilog = await projectOfChip(chip);
  const differences = await prove(design, verilog);
  if (differences.length === 0) {
    console.log(`${name}: proved, for ${describeScope(design)}`);
  } else {
    console.log(`${name}: NOT PROVED`);
    for (const { signal, reason } of differences) console.log(`  ${signal}: ${reason}`);
    process.exitCode = 1;
  }
  if (options.size) {
    const { cells, flipFlops, latches } = await synthesize(verilog);
    console.log(`  ${cells} cells, of which ${flipFlops} flip-flops and ${latches} latches`);
  }
}

try {
  for (const name of options.chip ? [options.chip] : CHIP_NAMES) await report(getChip(name));
} catch (error) {
  console.error(error instanceof InputError ? error.message : error);
  process.exitCode = 2;
}
