import { InputError, printable } from '../../../model/errors.ts';
import { shellWord } from '../../../model/formats/shell-word.ts';
import { type ChipName, DEFAULT_CHIP } from '../../../model/game/chips.ts';
import { starterFiles } from '../../../model/verilog/starter/files.ts';
import { pathWord } from '../../host/command-line.ts';
import { print } from '../../host/outputs.ts';
import { projectOfChip } from '../../host/verilog-project.ts';
import { createFiles } from './create-files.ts';

export async function newProject(folder: string, chip: ChipName = DEFAULT_CHIP): Promise<void> {
  if (folder === '' || folder === '-') {
    throw new InputError('a project needs a folder, as in "snake-asic new my-snake"');
  }
  createFiles(folder, starterFiles(chip, await projectOfChip(chip)));
  const word = printable(shellWord(pathWord(folder)));
  print(`Wrote the ${chip} chip to ${word}. Its Verilog is in src/, and README.md explains the rest. To play it:
  snake-asic play --rtl ${word}
`);
}
