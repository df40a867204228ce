// The arrows of the page's state diagrams.

import { expect, test } from 'vitest';
import { chipOf, getChip } from '../../../model/game/chips.ts';
import { outlineOf } from '../../../model/session/design-outline.ts';
import { designOf } from '../../../model/verilog/design.ts';
import { readNetlist } from '../../../model/verilog/read.ts';

function arrows(chip, path) {
  const { states, codes, transitions } = outlineOf(chip).machines.find((machine) => machine.path.endsWith(path));
  return transitions.map((pair) => pair.map((code) => states[codes.indexOf(code)]).join('→')).sort();
}

test("a chip of ours has the transitions that its description's branches allow", () => {
  expect(arrows(getChip('datasheet'), 'spi_driver.state').join(' ')).toBe(
    'DATA→HOLD DONE→WAIT FALL→DATA FALL→DONE HOLD→RISE RISE→FALL WAIT→DATA',
  );
  expect(arrows(getChip('datasheet'), 'game_core.state')).not.toContain('OVER→CHECK');
  expect(arrows(getChip('silicon'), 'game_core.state')).toContain('OVER→CHECK');
});

test('a one-hot machine in Verilog has its own, without those of the reset', async () => {
  const text = `
    module tt_um_lights (input clk, rst_n, ena, input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe);
      localparam [2:0] RED = 3'b001, GREEN = 3'b010, AMBER = 3'b100;
      reg [2:0] state;
      always @(posedge clk or negedge rst_n)
        if (!rst_n) state <= AMBER;
        else case (state)
          RED: if (ui_in[0]) state <= GREEN;
          GREEN: state <= ui_in[1] ? RED : AMBER;
          AMBER: state <= RED;
        endcase
      assign uo_out = state, uio_out = 0, uio_oe = 0;
    endmodule`;
  const project = {
    top: 'tt_um_lights',
    sources: ['a.v'],
    files: { 'a.v': text },
    searchFolders: [],
    defines: {},
    parameters: {},
  };
  const chip = chipOf(designOf(await readNetlist(project)));
  expect(arrows(chip, 'state')).toEqual(['AMBER→RED', 'GREEN→AMBER', 'GREEN→RED', 'RED→GREEN']);
});
