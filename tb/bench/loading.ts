// The wait from Verilog to a running chip.

import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Board } from '../../model/board/board.ts';
import { chipOf } from '../../model/game/chips.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';
import { loadVerilog } from '../../tui/host/load-verilog.ts';
import { projectOfChip, readProject } from '../../tui/host/verilog-project.ts';
import { BIN, figure, median, medians, type Row, runNode, type Setting, secondsFor } from './measure.ts';
import { buildVerilator } from './peers/peers.ts';
import { DESIGNS, recordingPath } from './workloads.ts';

const ROUNDS = 9;

/** Finds the sources, reads them as if they had just been saved, and runs a cycle. */
async function secondsToReload(find: () => Promise<VerilogProject>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    const project = await find();
    const { design } = await loadVerilog({ ...project, defines: { SAVED_AT: String(started) } });
    new Board(chipOf(design)).run(1);
    times.push((performance.now() - started) / 1000);
  }
  return median(times);
}

export async function* loading({ folder }: Setting): AsyncGenerator<Row> {
  const oneCycle = join(folder, 'one-cycle.stim');
  writeFileSync(oneCycle, '1 end\n');
  for (const chip of ['datasheet', 'arcade']) {
    const build = buildVerilator(await projectOfChip(chip), folder).seconds;
    const describe = (seconds: number): string =>
      `${figure(build / seconds)}× as fast as Verilator's build (${figure(seconds)} s; ${figure(build)} s)`;
    const args = [BIN, 'run', oneCycle, '--rtl', 'rtl', '--chip', chip];
    const [cold] = medians(ROUNDS, () =>
      secondsFor(() => runNode(args, { XDG_CACHE_HOME: mkdtempSync(join(folder, 'cache-')) })),
    );
    yield { work: `From source to first cycle, cold, ${chip}`, measured: describe(cold) };
    yield {
      work: `From a save to running, warm, ${chip}`,
      measured: describe(await secondsToReload(() => projectOfChip(chip))),
    };
  }

  const run = [BIN, 'run', recordingPath('first-apple')];
  const [plain, cached] = medians(
    41,
    ...[run, [...run, '--rtl', 'rtl']].map((args) => () => 1000 * secondsFor(() => runNode(args))),
  );
  yield {
    work: 'run --rtl on unchanged sources',
    measured: `${figure(cached / plain)}× run (${figure(cached)} ms; ${figure(plain)} ms)`,
  };

  const sized = (STAGES: string) => () => readProject([join(DESIGNS, 'pipeline.v')], { parameters: { STAGES } });
  const [small, large] = [await secondsToReload(sized('128')), await secondsToReload(sized('1280'))];
  yield {
    work: 'Loading a design ten times the size',
    measured: `${figure(large / small)}× the time (${figure(large)} s; ${figure(small)} s)`,
  };
}
