// The model against Verilator and Icarus, on the same scripts in the same run, with the results checked equal.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Board, CLOCK_HZ, parseScript } from '../../model/index.ts';
import type { Script } from '../../model/script.ts';
import { atLeast, BIN, figure, medians, type Row, runNode, secondsFor } from './measure.ts';
import { buildIcarus, buildVerilator, type Result, type Runner } from './peers/peers.ts';
import { circlingGame, recording } from './workloads.ts';

const ROUNDS = 5;
const ICARUS_CYCLES = 500_000;
/** Unless asked for the whole, Verilator runs this much of the five-billion-cycle game. */
const VERILATOR_CYCLES = 200_000_000;

function runModel({ chip, events, end }: Script, skip = false): Result {
  const board = new Board({ chip, skip });
  let digest = 0;
  board.on('pins', (cycle, uo_out, uio_out) => {
    digest = (Math.imul(Math.imul(digest, 31) + cycle, 31) + ((uo_out << 8) | uio_out)) | 0;
  });
  board.schedule(events);
  return { seconds: secondsFor(() => board.run(end)), digest: digest >>> 0 };
}

function cut(script: Script, cycles: number): Script {
  return { ...script, end: Math.min(script.end, cycles) };
}

/** Gives a way to measure cycles a second, which fails unless the pins are those of the model with its skip. */
function rateOf(runner: Runner, script: Script): () => number {
  const expected = runModel(script, true).digest;
  return () => {
    const { seconds, digest } = runner(script);
    if (digest !== expected) throw new Error(`the simulators disagree on the ${script.chip.name} chip's pins`);
    return script.end / seconds;
  };
}

function millions(rate: number): string {
  return `${figure(rate / 1e6)} M cycles/s`;
}

export function* race(folder: string, whole: boolean): Generator<Row> {
  const verilators = new Map<unknown, Runner>();
  const verilator: Runner = (script) => {
    if (!verilators.has(script.chip)) verilators.set(script.chip, buildVerilator(script.chip, folder));
    return (verilators.get(script.chip) as Runner)(script);
  };
  const everyCycle = (work: string, script: Script, goals?: [must: number, aim: number]): Row => {
    const [model, peer] = medians(ROUNDS, rateOf(runModel, script), rateOf(verilator, script));
    const [icarus] = medians(1, rateOf(buildIcarus(script.chip, folder), cut(script, ICARUS_CYCLES)));
    const rates = `${millions(model)}; Verilator ${figure(peer / 1e6)}, Icarus ${figure(icarus / 1e6)}`;
    return { work, measured: `${figure(model / peer)}× (${rates})`, verdict: goals && atLeast(model / peer, goals) };
  };
  const flown = (chip: string, until: string): Script =>
    parseScript(runNode([BIN, 'run', '--autopilot', '--chip', chip, '--until', until, '--record', '-']));

  yield everyCycle('Every cycle, idle (wall.stim)', recording('wall'), [10, 20]);
  yield everyCycle('Every cycle, busy (past-ninety-nine.stim)', recording('past-ninety-nine'), [5, 10]);
  yield everyCycle('Every cycle, datasheet on autopilot', flown('datasheet', '5s'));
  yield everyCycle('Every cycle, arcade on autopilot', flown('arcade', '5s'));
  yield withSkip(join(folder, 'circling.stim'), verilator, whole);
  yield oneCycleACall(verilator);
  yield arcadeWithSound(join(folder, 'arcade.stim'));
}

function withSkip(path: string, verilator: Runner, whole: boolean): Row {
  const text = circlingGame(1000);
  const script = parseScript(text);
  writeFileSync(path, text);
  const [peer] = medians(1, rateOf(verilator, whole ? script : cut(script, VERILATOR_CYCLES)));
  const [seconds] = medians(3 * ROUNDS, () => secondsFor(() => runNode([BIN, 'run', path])));
  const ratio = script.end / seconds / peer;
  const peerTime = `Verilator ${figure(script.end / peer)} s${whole ? '' : ', scaled from its first 4%'}`;
  return {
    work: 'With skip, 1,000 timed moves, whole process',
    measured: `${figure(ratio)}× (${figure(seconds)} s; ${peerTime})`,
    verdict: atLeast(ratio, [800, 2000]),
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
    verdict: atLeast(model / peer, [1, 3]),
  };
}

function arcadeWithSound(path: string): Row {
  const { cycles } = JSON.parse(runNode([BIN, 'run', '--autopilot', '--chip', 'arcade', '--record', path, '--json']));
  const [seconds] = medians(3, () => secondsFor(() => runNode([BIN, 'run', path, '--wav', `${path}.wav`])));
  const speed = cycles / CLOCK_HZ / seconds;
  return {
    work: 'Arcade, a whole game with --wav, whole process',
    measured: `${figure(speed)}× real time (${figure(cycles / CLOCK_HZ)} s of play)`,
    verdict: atLeast(speed, [3]),
  };
}
