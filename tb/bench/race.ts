// Our chips, written by hand and read through Yosys, against Verilator and Icarus on the same scripts in the same run.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHIP_NAMES, chipOf } from '../../model/game/chips.ts';
import { Board, CLOCK_HZ, parseScript } from '../../model/index.ts';
import type { Script } from '../../model/script.ts';
import { loadVerilog } from '../../tui/host/load-verilog.ts';
import { projectOfChip } from '../../tui/host/verilog-project.ts';
import { BIN, figure, medians, millions, type Row, runNode, type Setting, secondsFor } from './measure.ts';
import { buildIcarus, buildVerilator, type Runner, rateOf, runModel } from './peers/peers.ts';
import { circlingGame, recording } from './workloads.ts';

const ROUNDS = 5;
const ICARUS_CYCLES = 500_000;
/** Unless asked for the whole, Verilator runs this much of the five-billion-cycle game. */
const VERILATOR_CYCLES = 200_000_000;

function cut(script: Script, cycles: number): Script {
  return { ...script, end: Math.min(script.end, cycles) };
}

async function rivalsOf(name: string, folder: string): Promise<Record<'read' | 'verilator' | 'icarus', Runner>> {
  const project = await projectOfChip(name);
  const chip = chipOf((await loadVerilog(project)).design);
  return {
    read: (script) => runModel({ ...script, chip }),
    verilator: buildVerilator(project, folder).run,
    icarus: buildIcarus(project, folder),
  };
}

export async function* race({ folder, whole = false }: Setting): AsyncGenerator<Row> {
  const rivals: Record<string, Awaited<ReturnType<typeof rivalsOf>>> = {};
  for (const name of CHIP_NAMES) rivals[name] = await rivalsOf(name, folder);
  const everyCycle = (work: string, script: Script): Row => {
    const { read, verilator, icarus } = rivals[script.chip.name];
    const [written, fromVerilog, peer] = medians(
      ROUNDS,
      ...[runModel, read, verilator].map((runner) => rateOf(runner, script)),
    );
    const [slowPeer] = medians(1, rateOf(icarus, cut(script, ICARUS_CYCLES)));
    const [byHand, byYosys] = [written, fromVerilog].map((rate) => `${figure(rate / peer)}× (${millions(rate)})`);
    return {
      work,
      measured: `by hand ${byHand}; from Verilog ${byYosys}; Verilator ${figure(peer / 1e6)}, Icarus ${figure(slowPeer / 1e6)}`,
    };
  };
  const flown = (chip: string, until: string): Script =>
    parseScript(runNode([BIN, 'run', '--autopilot', '--chip', chip, '--until', until, '--record', '-']));

  yield everyCycle('Every cycle, idle (wall.stim)', recording('wall'));
  yield everyCycle('Every cycle, busy (past-ninety-nine.stim)', recording('past-ninety-nine'));
  yield everyCycle('Every cycle, datasheet on autopilot', flown('datasheet', '5s'));
  yield everyCycle('Every cycle, arcade on autopilot', flown('arcade', '5s'));
  yield withSkip(join(folder, 'circling.stim'), rivals.silicon.verilator, whole);
  yield oneCycleACall(rivals.silicon.verilator);
  yield arcadeWithSound(join(folder, 'arcade.stim'));
}

function withSkip(path: string, verilator: Runner, whole: boolean): Row {
  const text = circlingGame(1000);
  const script = parseScript(text);
  writeFileSync(path, text);
  const [peer] = medians(1, rateOf(verilator, whole ? script : cut(script, VERILATOR_CYCLES)));
  const commands = [[], ['--rtl', 'rtl']].map((rtl) => () => secondsFor(() => runNode([BIN, 'run', path, ...rtl])));
  const [byHand, byYosys] = medians(3 * ROUNDS, ...commands).map(
    (seconds) => `${figure(script.end / seconds / peer)}× (${figure(seconds)} s)`,
  );
  const peerTime = `Verilator ${figure(script.end / peer)} s${whole ? '' : ', scaled from its first 4%'}`;
  return {
    work: 'With skip, 1,000 timed moves, whole process',
    measured: `by hand ${byHand}; from Verilog ${byYosys}; ${peerTime}`,
  };
}

function oneCycleACall(verilator: Runner): Row {
  const script = cut(recording('timed-game'), 10_000_000);
  const library = (): number => {
    const board = new Board({ chip: script.chip });
    board.schedule(script.events);
    let rises = 0;
    const seconds = secondsFor(() => {
      for (let cycle = 0; cycle < script.end; cycle++) {
        board.run(1);
        rises += board.peek('MAX_CLK');
      }
    });
    if (rises === 0) throw new Error('the library saw no SPI clock');
    return script.end / seconds;
  };
  const [model, peer] = medians(ROUNDS, library, rateOf(verilator, script));
  return {
    work: 'Library, one cycle a call with a peek',
    measured: `${figure(model / peer)}× (${millions(model)})`,
  };
}

function arcadeWithSound(path: string): Row {
  const { cycles } = JSON.parse(runNode([BIN, 'run', '--autopilot', '--chip', 'arcade', '--record', path, '--json']));
  const [seconds] = medians(3, () => secondsFor(() => runNode([BIN, 'run', path, '--wav', `${path}.wav`])));
  const speed = cycles / CLOCK_HZ / seconds;
  return {
    work: 'Arcade, a whole game with --wav, whole process',
    measured: `${figure(speed)}× real time (${figure(cycles / CLOCK_HZ)} s of play)`,
  };
}
