import { describe, expect, test } from 'vitest';
import { findSignal } from '../../../model/formats/trace/names.ts';
import { selectSignals } from '../../../model/formats/vcd/selection.ts';
import { VcdWriter } from '../../../model/formats/vcd/writer.ts';
import { getChip } from '../../../model/game/chips.ts';
import { Board, CHIP_NAMES } from '../../../model/index.ts';
import { recording } from '../support/fixtures.ts';
import { finalValues, readVcd } from '../support/vcd.ts';

function record(board, work, names = undefined, asVectors = false) {
  const chunks = [];
  const options = { ...selectSignals(board.chip, names), asVectors };
  const writer = new VcdWriter(board, options, (bytes) => chunks.push(Buffer.from(bytes)));
  work();
  writer.close();
  return Buffer.concat(chunks).toString('latin1');
}

/** Each change of a signal, as `nanoseconds:value`. */
function history(text, name) {
  return readVcd(text, (trace) => {
    const changes = [];
    const probe = trace.probe(findSignal(trace, name), () => changes.push(`${trace.time}:${probe.value}`));
    return changes;
  }).join(' ');
}

test('a small waveform, whole', () => {
  const board = new Board();
  const text = record(board, () => board.run(2), ['clk', 'rst_n', 'clock_divider.counter'], true);
  expect(text).toBe(`$version snake-asic $end
$timescale 10ns $end
$scope module tt_um_snake $end
$var wire 1 ! clk $end
$var wire 1 " rst_n $end
$scope module snake_top $end
$scope module clock_divider $end
$var reg 4 # counter [3:0] $end
$upscope $end
$upscope $end
$upscope $end
$enddefinitions $end
${'#0,$dumpvars,0!,0",b0 #,$end,#1,0!,1",#6,1!,b1 #,#11,0!,#16,1!,b10 #,#21,'.replaceAll(',', '\n')}`);
});

describe.each(CHIP_NAMES)('%s', (chip) => {
  test.each([false, true])('every signal reads back as the model has it, cycle by cycle (vectors: %s)', (asVectors) => {
    const [board, twin] = [new Board({ chip }), new Board({ chip })];
    for (const one of [board, twin]) {
      one.run(17_000);
      one.tap('up');
    }
    const text = record(board, () => board.run(300), ['all'], asVectors);
    const { signals, name } = twin.chip.design;
    const [actual, expected] = [[], []];
    readVcd(text, (trace) => {
      const byPath = new Map(trace.variables.map((variable) => [variable.path, trace.probe(variable)]));
      const read = ({ path, width }) =>
        byPath.get(`${name}.${path}`)?.value ??
        Array.from({ length: width }, (_, n) => byPath.get(`${name}.${path}[${n}]`).value * 2 ** n).reduce(
          (a, b) => a + b,
        );
      trace.onStep((time) => {
        if (time % 100 !== 60 || (time - 60) % 700 !== 0) return;
        twin.run((time + 40) / 100 - twin.cycle);
        actual.push(signals.map(read).join());
        expected.push(signals.map((signal) => twin.peek(signal)).join());
      });
    });
    expect(actual).toHaveLength(43);
    expect(actual).toEqual(expected);
  });

  test('the default has the pins and the game, and leaves the idle skip at work', () => {
    const paths = selectSignals(getChip(chip)).signals.map(({ path }) => path.split('.').at(-1));
    const food = chip === 'arcade' ? ['food_a', 'food_b'] : ['food'];
    const wanted = ['rst_n', 'ui_in', 'uo_out', 'uio_out', 'MAX_DIN', 'MAX_CLK', 'MAX_CS', 'state', 'head', 'heading'];
    expect(paths).toEqual(expect.arrayContaining([...wanted, ...food]));
    const [board, untraced] = [new Board({ chip }), new Board({ chip })];
    const text = record(board, () => board.run('3s'));
    untraced.run('3s');
    expect(board.skippedCycles).toBeGreaterThan(0.9 * untraced.skippedCycles);
    expect(text.length).toBeLessThan(1e6);
    expect(text).toMatch(/^[\n -~]*\n#300000001\n$/);
    expect(text).not.toMatch(/^[bs]/m);
  });
});

test('inputs change before the edge, and reset acts at once', () => {
  const board = new Board();
  board.schedule([
    { cycle: 3, action: 'press', button: 'key1' },
    { cycle: 5, action: 'press', button: 'reset' },
    { cycle: 8, action: 'release', button: 'reset' },
  ]);
  const text = record(board, () => board.run(9), ['default', 'clock_divider'], true);
  expect(history(text, 'ui_in')).toBe('0:255 310:253');
  expect(history(text, 'rst_n')).toBe('0:0 10:1 510:0 810:1');
  expect(history(text, 'counter')).toBe('0:0 60:1 160:2 260:3 360:4 460:5 510:0 860:1');
});

test('a state has its name as a bit, or as a string', () => {
  const [bits, vectors] = [false, true].map((asVectors) => {
    const board = new Board();
    return finalValues(record(board, () => board.run('10ms'), ['game_core.state'], asVectors));
  });
  const state = 'tt_um_snake.snake_top.game_core.state';
  expect(Object.keys(bits).filter((path) => bits[path] === '1')).toEqual([`${state}[1]`, `${state}_is_IDLE`]);
  expect(vectors).toEqual({ [state]: '0010', [`${state}_name`]: 'IDLE' });
});

test('times are right far past 2³² cycles', () => {
  const board = new Board();
  board.run(50_000_000_007);
  const text = record(board, () => board.run(1), ['clk']);
  expect(text.match(/^#.*/gm)).toEqual(['#500000000070', '#500000000071', '#500000000076', '#500000000081']);
});

test('a game of twelve apples is under 3 MB', () => {
  const { chip, events, end } = recording('twelve-apples');
  const board = new Board({ chip });
  board.schedule(events);
  expect(record(board, () => board.run(end)).length).toBeLessThan(3e6);
  expect(board.score).toBe(12);
});
