import { expect, test } from 'vitest';
import { CHIP_NAMES, getChip } from '../../../model/game/chips.ts';
import { prove } from '../../../model/verify/proof/prove.ts';
import { synthesize } from '../../proof/synthesis.ts';
import { editedChip, projectOf } from '../compare/projects.ts';
import { execute, ROOT } from '../support/cli.ts';

const proveCommand = (...args) => execute(process.execPath, ['dist/tb/proof/main.js', ...args], { cwd: ROOT });

test('npm run prove proves every chip, and each synthesizes with no latch', async () => {
  const { status, stdout } = await proveCommand('--size');
  for (const name of CHIP_NAMES) {
    expect(stdout).toMatch(
      new RegExp(`^${name}: proved.*\\n +\\d{4,} cells, of which \\d{3,} flip-flops and 0 latches$`, 'm'),
    );
  }
  expect(status).toBe(0);
});

test('npm run prove refuses an unknown chip', async () => {
  expect(await proveCommand('--chip', 'gameboy')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('silicon'),
  });
});

test('synthesis counts a latch when there is one', async () => {
  const text = `module top (input clk, input open, input d, output reg q, output reg r);
    always @* if (open) q = d;
    always @(posedge clk) r <= d;
  endmodule`;
  const size = await synthesize(projectOf(text));
  expect(size).toEqual({ cells: 2, flipFlops: 1, latches: 1 });
});

/** Proves the datasheet chip against its Verilog with each [file, before, after] applied. */
async function proveWith(...faults) {
  const differences = await prove(getChip('datasheet').design, await editedChip('datasheet', ...faults));
  return Object.fromEntries(differences.map(({ signal, reason }) => [signal.replace('snake_top.', ''), reason]));
}

test('the proof fails for a wrong constant, and says in which state', async () => {
  expect(await proveWith(['game_core.v', "16'h0a02", "16'h0a03"])).toEqual({
    'game_core.word': expect.stringMatching(/state = SETUP_LOAD.* 2563 in the Verilog but 2562 in the model$/),
  });
});

test('the proof fails for a wrong reset value', async () => {
  expect(await proveWith(['game_core.v', "8'h37", "8'h36"], ['body_fifo.v', "8'h18", "8'h19"])).toEqual({
    'game_core.food': 'resets to 54 in the Verilog but resets to 55 in the model',
    'body_fifo.entry[0]': 'resets to 25 in the Verilog but resets to 24 in the model',
  });
});

test('the proof fails for a wrong clock edge', async () => {
  expect(await proveWith(['food_lfsr.v', 'posedge clk', 'negedge clk'])).toEqual({
    'food_lfsr.lfsr': 'is not clocked by the rising edge of clk in the Verilog',
  });
});

test('the proof fails for a memory write that is lost in one word, for one value', async () => {
  const write = 'entry[write_ptr] <= head;';
  expect(await proveWith(['body_fifo.v', write, `if (write_ptr != 5'd29 || head != 8'hee) ${write}`])).toEqual({
    'body_fifo.entry': expect.stringMatching(/^from entry\[29\] = .* 238 in the model$/),
  });
});

test('the proof fails for a fault that first shows after four million cycles', async () => {
  expect(await proveWith(['game_timer.v', "count + 20'd1", "count + (count == 20'd400_000 ? 20'd2 : 20'd1)"])).toEqual({
    'game_timer.count': 'from count = 400000, it can become 400002 in the Verilog but 400001 in the model',
  });
});
