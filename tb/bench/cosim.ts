// `cosim`, whole process, against Icarus alone compiling the same testbench and dumping the same signals to a file.

import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChipName } from '../../model/game/chips.ts';
import { parseScript, type Script } from '../../model/script.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';
import { projectOfChip } from '../../tui/host/verilog-project.ts';
import { stage } from '../icarus/staging.ts';
import { dumpHooks, ROOT_OPTIONS, stimulus, testbench } from '../icarus/testbench.ts';
import { figure, measureCommand, medians, type Row, type Setting, secondsFor } from './measure.ts';
import { recordingPath } from './workloads.ts';

const RUNS: readonly { name: string; chip: ChipName }[] = [
  { name: 'first-apple', chip: 'datasheet' },
  { name: 'chords', chip: 'silicon' },
];

export async function* cosim({ folder }: Setting): AsyncGenerator<Row> {
  for (const { name, chip } of RUNS) {
    const script = parseScript(readFileSync(recordingPath(name), 'utf8'), { chip });
    const project = await projectOfChip(chip);
    const [alone, compared] = medians(
      5,
      () => timeIcarusAlone(script, project, folder),
      () => measureCommand(['cosim', recordingPath(name), '--chip', chip]).seconds,
    );
    yield {
      work: `cosim ${name}.stim (${script.end} cycles), whole process`,
      measured: `${figure(compared / alone)}× Icarus alone (${figure(compared)} s; ${figure(alone)} s)`,
    };
  }
}

function timeIcarusAlone(script: Script, project: VerilogProject, folder: string): number {
  const [source, image] = ['cosim.v', 'cosim.vvp'].map((name) => join(folder, name));
  writeFileSync(source, testbench(stage(project), dumpHooks(script.chip.design.registers)));
  const input = [...stimulus(script)].join('');
  const trace = openSync(join(folder, 'cosim.vcd'), 'w');
  const seconds = secondsFor(() => {
    execFileSync('iverilog', [...ROOT_OPTIONS, '-o', image, source, ...project.sources]);
    execFileSync('vvp', ['-n', image], { input, stdio: ['pipe', 'ignore', 'inherit', trace] });
  });
  closeSync(trace);
  return seconds;
}
