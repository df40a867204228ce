import type { Command } from 'commander';
import { InputError } from '../../../model/errors.ts';
import { addVerilogOptions, rtlOption } from './verilog.ts';

/** Adds `--rtl` and all that goes with it, for a command that reloads the Verilog when it is saved. */
export function addWatchedVerilogOptions(command: Command): Command {
  command.addOption(
    rtlOption('run your own Verilog (files, a folder, or an info.yaml), and reload it when it is saved'),
  );
  return addVerilogOptions(command)
    .option('--replay', 'after a save, replay the game on the new design up to the same cycle')
    .hook('preAction', () => {
      const { replay, rtl } = command.opts();
      if (replay && !rtl) throw new InputError('--replay is for your own Verilog; to play a .stim file, use --script');
    });
}
