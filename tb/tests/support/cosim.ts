import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { formatScript } from '../../../model/index.ts';
import { formatVerdict } from '../../../model/verify/report.ts';
import { RTL_FOLDER, readProject } from '../../../tui/host/verilog-project.ts';
import { cosimulate } from '../../icarus/cosimulate.ts';
import { scratch } from './cli.ts';

/** `rtl` is the paths of the Verilog, and the package's own by default. */
export async function cosimulateFiles(script, { rtl = [RTL_FOLDER], ...options } = {}) {
  return cosimulate(script, { ...options, project: await readProject(rtl, { chip: script.chip }) });
}

/** Co-simulates a script in every register. A failure shows the report and the script. */
export async function expectAgreement(script, options = {}) {
  const verdict = await cosimulateFiles(script, options);
  if (verdict.mismatch) expect.fail(`${formatVerdict(verdict, 'Verilog')}\n${formatScript(script)}`);
  expect(verdict.cycles).toBe(script.end);
  return verdict;
}

/** A copy of rtl/ that lasts for one test. Each edit is `[file, text, replacement]`, and its text is there once. */
export function editedRtl(...edits) {
  const folder = join(scratch(), 'my rtl');
  cpSync(RTL_FOLDER, folder, { recursive: true });
  for (const [file, text, replacement] of edits) {
    const parts = readFileSync(join(folder, file), 'utf8').split(text);
    expect(parts, `${text} in ${file}`).toHaveLength(2);
    writeFileSync(join(folder, file), parts.join(replacement));
  }
  return folder;
}

export const PORTS = 'input clk, rst_n, ena, input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe';
/** The silicon chip under a top with none of our parameters or register names. */
export const wrapper = (extra = '', ports = PORTS) => `module tt_um_snake (${ports});
  wire [6:0] low;
  snake_top #(.SILICON(1)) core (.CLOCK_10(clk), .SW(rst_n), .KEY(ui_in[3:0]),
    .MAX_DIN(low[0]), .MAX_CLK(low[1]), .MAX_CS(low[2]), .HEX0(low[6:3]), .HEX1(uio_out[3:0]));
  assign #3 uo_out = {low[6:3], 1'b0, low[2:0]};
  assign uio_out[7:4] = 0;
  assign uio_oe = 15;
  ${extra}
endmodule
`;

/** A copy of rtl/ with another top, and with more `files`. */
export function foreignRtl(top, files = {}) {
  const folder = editedRtl();
  for (const [name, text] of Object.entries({ 'tt_um_snake.v': top, ...files }))
    writeFileSync(join(folder, name), text);
  return folder;
}
