// Our own rtl/, read through Yosys, against the hand-written twins and the recordings of the taped-out netlist.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chipOf, getChip } from '../../../model/game/chips.ts';
import { Board, CHIP_NAMES } from '../../../model/index.ts';
import { loadVerilog } from '../../../tui/host/load-verilog.ts';
import { projectOfChip } from '../../../tui/host/verilog-project.ts';
import { cli } from '../support/cli.ts';
import { RECORDINGS, recordingPath, SILICON_FOLDER } from '../support/fixtures.ts';

const readChip = async (name) => chipOf((await loadVerilog(await projectOfChip(name))).design);

test.for(RECORDINGS)('rtl/ reproduces the pins of the netlist: %s', async (name) => {
  const { bytes, stderr } = await cli(['run', recordingPath(name), '--rtl', 'rtl', '--chip', 'silicon', '--pins', '-']);
  expect(stderr).toBe('');
  const digest = createHash('sha256').update(bytes).digest('hex');
  expect(readFileSync(join(SILICON_FOLDER, 'SHA256SUMS'), 'utf8')).toContain(`${digest}  ${name}.pins`);
});

test.for(CHIP_NAMES)('the %s chip has the pins and registers of its twin, in random games', async (name) => {
  const [twin, read] = [getChip(name), await readChip(name)];
  const step = fc.record({
    cycles: fc.oneof(fc.nat(300), fc.nat(100_000), fc.nat(6_000_000)),
    button: fc.constantFrom(...twin.buttons),
  });
  const property = fc.property(fc.array(fc.noBias(step), { minLength: 10, maxLength: 30 }), (steps) => {
    const [expected, seen] = [twin, read].map((chip) => {
      const board = new Board({ chip });
      const lines = [];
      board.on('pins', (...change) => lines.push(change.join()));
      for (const { cycles, button } of steps) {
        board.run(cycles);
        lines.push(twin.design.registers.map(({ path }) => board.peek(path)).join());
        board.tap(button);
      }
      return lines.join('\n');
    });
    expect(seen).toBe(expected);
  });
  fc.assert(property, { numRuns: 8 });
});

test.for(CHIP_NAMES)('the autopilot plays the %s chip as it plays its twin, and idle time is skipped', async (name) => {
  const [twin, read] = [name, await readChip(name)].map((chip) => {
    const board = new Board({ chip });
    while (board.cycle < 400e6) {
      const { tap, wait } = board.advise();
      if (tap) board.tap(tap);
      board.run(wait);
    }
    return board;
  });
  expect(read.score).toBeGreaterThan(3);
  expect([read.cycle, read.game, read.picture]).toEqual([twin.cycle, twin.game, twin.picture]);
  expect(read.skippedCycles / read.cycle).toBeGreaterThan(0.8);
});

test('states and directions have the names that the Verilog gives them', async () => {
  const board = new Board({ chip: await readChip('datasheet') });
  board.run('10ms');
  const names = ['game_core.state', 'spi_driver.state', 'heading', 'wanted', 'game_timer.period'];
  expect(names.map((name) => board.peekLabel(name))).toEqual(['IDLE', 'WAIT', 'EAST', 'EAST', undefined]);
});
