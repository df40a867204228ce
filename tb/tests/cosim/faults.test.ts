// Faults planted in a copy of the Verilog: each must be caught, and the report must lead to it.

import { expect, test } from 'vitest';
import { CHIP_NAMES, getChip } from '../../../model/game/chips.ts';
import { parseScript } from '../../../model/index.ts';
import { formatDiagnosis } from '../../../model/verify/diagnosis.ts';
import { formatVerdict } from '../../../model/verify/report.ts';
import { projectOfChip, readProject } from '../../../tui/host/verilog-project.ts';
import { diagnose } from '../../icarus/diagnose.ts';
import { findLoop, findRaces } from '../../icarus/slips.ts';
import { cosimulateFiles, editedRtl, expectAgreement } from '../support/cosim.ts';

/** The silicon chip is idle from cycle 16,251, and then makes the move that it has been asked for. */
const ONE_MOVE = parseScript('1000 tap up\n16400 press reset\n16402 release reset\n16500 end', { chip: 'silicon' });

async function causeOf(mismatch, rtl) {
  const project = await readProject(rtl, { chip: ONE_MOVE.chip });
  return formatDiagnosis(mismatch, await diagnose(ONE_MOVE, mismatch, { project }));
}

const FAULTS = {
  'a wrong wire': [
    ['game_core.v', "head_y - 4'd1", "head_y - 4'd2"],
    "game_core.head is 8'h26 in the Verilog, 8'h27 in the model",
    "the wire game_core.ahead:\n  before this edge it is 8'h26 in the Verilog, 8'h27 in the model",
  ],
  'a wrong next state': [
    ['game_core.v', 'state <= ADVANCE', 'state <= POP'],
    'game_core.state is POP in the Verilog, ADVANCE in the model',
    'does to game_core.state in state PUSH',
  ],
  'a wrong reset value': [
    ['game_core.v', "8'h37", "8'h36"],
    "cycle 0 (0 us)\n  snake_top.game_core.food is 8'h36",
    'how game_core.food is reset',
  ],
  'a missing reset': [
    ['game_core.v', "first     <= 5'd0;", ''],
    "game_core.first is x in the Verilog, 5'h00 in the model",
    'how game_core.first is reset',
  ],
  'a missing reset of the one word that has one': [
    ['body_fifo.v', "entry[0]     <= E9_NO_FIRST_TAIL ? 8'h00 : 8'h18;", ''],
    "body_fifo.entry[0] is x in the Verilog, 8'h00 in the model",
    'how body_fifo.entry[0] is reset',
  ],
  'a write to a word that should still be unwritten': [
    ['body_fifo.v', 'entry[write_ptr] <= head;', "entry[write_ptr] <= head; entry[31] <= 8'h00;"],
    "body_fifo.entry[31] is 8'h00 in the Verilog, not yet written in the model",
    'does to body_fifo.entry[31]',
  ],
  'the wrong clock edge': [
    ['steering.v', 'posedge clk', 'negedge clk'],
    'steering.wanted is NORTH in the Verilog, EAST in the model',
    'steering.v:14:\n  this block runs when the clock falls',
  ],
  'a blocking assignment': [
    ['game_core.v', 'column <= column + ', 'column = column + '],
    'game_core.state is SEND in the Verilog, SCAN in the model',
    'game_core.v:208:\n  column is assigned with =',
  ],
  'a port that is connected wrongly': [
    ['snake_top.v', '.wanted(wanted), .game_tick', '.wanted(~wanted), .game_tick'],
    'game_core.state is IDLE in the Verilog, CHECK in the model',
    'connected to the port game_core.wanted',
  ],
  'two pins swapped': [
    ['tt_um_snake.v', 'MAX_CLK, MAX_DIN}', 'MAX_DIN, MAX_CLK}'],
    'MAX_DIN is 1 in the Verilog, 0 in the model',
    'the wires that lead to the pin MAX_DIN',
  ],
};

test.for(Object.keys(FAULTS))('%s is caught and traced', async (title) => {
  const [edit, symptom, cause] = FAULTS[title];
  const rtl = [editedRtl(edit)];
  const verdict = await cosimulateFiles(ONE_MOVE, { rtl });
  expect(formatVerdict(verdict, 'Verilog')).toContain(symptom);
  expect(await causeOf(verdict.mismatch, rtl)).toContain(cause);
});

test.for(CHIP_NAMES)("the package's own Verilog of %s has no race and no loop", async (name) => {
  const project = await projectOfChip(name);
  expect(findRaces(project, getChip(name).design)).toEqual([]);
  expect(findLoop(project)).toBeUndefined();
});

test('a register that was renamed is not said to be right', async () => {
  const rtl = [
    editedRtl(
      ['snake_top.v', 'steering steering', 'steering wheel'],
      ['game_core.v', 'state <= ADVANCE', 'state <= POP'],
    ),
  ];
  const { inside } = await cosimulateFiles(ONE_MOVE, { rtl, atPins: true });
  expect(await causeOf(inside, rtl)).toContain('what stands for steering.wanted');
});

test('a fault on the last cycle counts, and one just after it does not', async () => {
  const rtl = [editedRtl(['clock_divider.v', "4'd9", "4'd8"])];
  await expectAgreement(parseScript('8 end'), { rtl });
  expect((await cosimulateFiles(parseScript('9 end'), { rtl })).mismatch.cycle).toBe(8);
});

test('a word that is written with zero may no longer be x', async () => {
  // The head goes to (0, 0), so the word that takes it holds what the model powered up with.
  const chip = getChip('silicon', 8);
  const script = parseScript('1000 tap up\n300000 tap left\n460000 tap down\n500000 end', { chip });
  const rtl = [editedRtl(['body_fifo.v', 'entry[write_ptr] <= head;', 'if (head != 0) entry[write_ptr] <= head;'])];
  const report = formatVerdict(await cosimulateFiles(script, { rtl }), 'Verilog');
  expect(report).toMatch(/entry\[10\] is x in the Verilog, 8'h00 in the model/);
});

test('a register that the Verilog lacks is an error', async () => {
  const widened = editedRtl(['game_timer.v', 'reg [19:0] count;', 'reg [20:0] count;']);
  await expect(cosimulateFiles(ONE_MOVE, { rtl: [widened] })).rejects.toThrow(
    'no 20-bit register snake_top.game_timer.count',
  );
  const moved = editedRtl(['snake_top.v', 'steering steering', 'steering wheel']);
  await expect(cosimulateFiles(ONE_MOVE, { rtl: [moved] })).rejects.toThrow(
    'no 2-bit register snake_top.steering.wanted',
  );
});

test('the report shows both sides around the cycle', async () => {
  const rtl = [editedRtl(['spi_driver.v', "MAX_CLK <= 1'b1;", ''])];
  expect(formatVerdict(await cosimulateFiles(ONE_MOVE, { rtl }), 'Verilog')).toMatchInlineSnapshot(`
    "MISMATCH with the silicon chip at cycle 30 (3 us)
      snake_top.spi_driver.MAX_CLK is 0 in the Verilog, 1 in the model
      MAX_CLK is 0 in the Verilog, 1 in the model
      before this edge the model had game_core.state SETUP_SEND, spi_driver.state RISE

                          cycle     -5          -4  -3  -2  -1  30    +1  +2  +3
      game_core.state     model     SETUP_SEND...................................
      spi_driver.state    model     RISE.......................|FALL.............
      spi_driver.MAX_CLK  model    ____________________________/‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾
                          Verilog  ______________________________________________
      MAX_CLK             model    ____________________________/‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾
                          Verilog  ______________________________________________
                                                                ^^^^
    "
  `);
});
