// `run` as users call it: its start-up, and the time and memory of each output at two lengths.

import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, figure, measureCommand, medians, type Row, runNode, type Setting, secondsFor } from './measure.ts';
import { circlingGame, recordingPath } from './workloads.ts';

export function* startUp({ folder }: Setting): Generator<Row> {
  const empty = join(folder, 'empty.cjs');
  writeFileSync(empty, '');
  const commands = [[empty], [BIN, 'run', recordingPath('first-apple'), '--chip', 'silicon']];
  const [node, run] = medians(41, ...commands.map((args) => () => 1000 * secondsFor(() => runNode(args))));
  yield {
    work: 'run first-apple.stim, whole process',
    measured: `${figure(run / node)}× an empty Node (${figure(run)} ms; ${figure(node)} ms)`,
  };
}

export function* outputs({ folder }: Setting): Generator<Row> {
  const [script, file] = [join(folder, 'game.stim'), join(folder, 'output')];
  for (const option of ['--pins', '--frames', '--vcd', '--png', '--gif', '--wav']) {
    const [short, long] = [1, 10].map((length) => {
      writeFileSync(script, circlingGame(1000 * length));
      const game = option === '--wav' ? ['--autopilot', '--chip', 'arcade', '--until', `${60 * length}s`] : [script];
      return { ...measureCommand(['run', ...game, option, file]), size: statSync(file).size / 2 ** 20 };
    });
    rmSync(file);
    const describe = ({ seconds, megabytes, size }: typeof short): string =>
      `${figure(seconds)} s, ${figure(megabytes)} MB for a file of ${figure(size)} MB`;
    yield {
      work: `run ${option}, then ten times as long`,
      measured: `${describe(short)}; ${describe(long)}`,
    };
  }
}
