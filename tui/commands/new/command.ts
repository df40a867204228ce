import type { Command } from 'commander';
import type { ChipName } from '../../../model/game/chips.ts';
import { chipOption, examples } from '../options/common.ts';

export function newCommand(program: Command): void {
  const chip = chipOption();
  chip.description = chip.description.replace('to run', 'to start from');
  program
    .command('new')
    .summary('write a Tiny Tapeout project to start from')
    .description(
      "Write a Tiny Tapeout project with one chip's Verilog, a cocotb test and an FPGA build. No file is ever replaced.",
    )
    .argument('<folder>', 'where to write it; the folder is made if need be')
    .addOption(chip)
    .addHelpText('after', examples('new my-snake', 'new my-arcade --chip arcade'))
    .action(async (folder: string, options: { chip?: ChipName }) => {
      const { newProject } = await import('./new-project.ts');
      await newProject(folder, options.chip);
    });
}
