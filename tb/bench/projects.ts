// Anyone's projects, read through Yosys, against Verilator on every cycle.

import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chipOf } from '../../model/game/chips.ts';
import { loadVerilog } from '../../tui/host/load-verilog.ts';
import { readScript } from '../../tui/host/read-script.ts';
import { readProject } from '../../tui/host/verilog-project.ts';
import { figure, medians, millions, type Row, type Setting } from './measure.ts';
import { buildVerilator, rateOf, runModel } from './peers/peers.ts';
import { DESIGNS, randomPresses } from './workloads.ts';

const ROUNDS = 5;

export async function* projects({ folder, project: paths, script: scriptPath }: Setting): AsyncGenerator<Row> {
  const ratios: number[] = [];
  for (const path of paths ?? readdirSync(DESIGNS).map((file) => join(DESIGNS, file))) {
    const project = await readProject([path]);
    const chip = chipOf((await loadVerilog(project)).design);
    const script = scriptPath === undefined ? { chip, ...randomPresses() } : readScript(scriptPath, chip);
    const { run } = buildVerilator(project, folder);
    if (run(script).digest !== runModel(script).digest) {
      process.exitCode = 1;
      yield { work: `Every cycle, ${basename(path)}`, measured: 'not timed, since the pins differ' };
      continue;
    }
    const [model, peer] = medians(ROUNDS, rateOf(runModel, script), rateOf(run, script));
    ratios.push(model / peer);
    yield {
      work: `Every cycle, ${basename(path)}`,
      measured: `${figure(model / peer)}× (${millions(model)}; Verilator ${figure(peer / 1e6)})`,
    };
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  yield {
    work: 'Their geometric mean, and the slowest',
    measured: `${figure(mean)}×; ${figure(Math.min(...ratios))}×`,
  };
}
