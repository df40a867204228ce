// A project's fpga/ folder: a build for the iCEBreaker board, whose FPGA is an iCE40 UP5K.

import type { Files } from '../project.ts';
import type { ChipFacts } from './chip-facts.ts';
import { MAKE_SOURCES } from './makefile.ts';

/** The signal pins of a PMOD socket. Pins 5 and 11 are ground, and 6 and 12 are 3.3 V. */
const SOCKET_PINS = [1, 2, 3, 4, 7, 8, 9, 10];

/** Each of the chip's 8-bit ports has a socket. `fpgaPins` has the FPGA's pin for each bit. */
const SOCKETS = [
  { port: 'ui', name: '1A', fpgaPins: [4, 2, 47, 45, 3, 48, 46, 44], options: '-pullup yes ' },
  { port: 'uo', name: '1B', fpgaPins: [43, 38, 34, 31, 42, 36, 32, 28], options: '' },
];

/** LEDs 2 to 5 of the board's snap-off section. */
const TENS_FPGA_PINS = [27, 25, 23, 21];

export function icebreakerFiles(facts: ChipFacts, top: string): Files {
  return {
    'fpga/README.md': readme(facts),
    'fpga/Makefile': makefile(top),
    'fpga/icebreaker.v': boardTop(top),
    'fpga/icebreaker.pcf': pinConstraints(),
  };
}

function boardTop(top: string): string {
  return `// The chip on an iCEBreaker. This module gives it what Tiny Tapeout's board would: a clock, a reset and pins.

\`default_nettype none

module icebreaker #(
    // Reset lasts for 2^RESET_BITS cycles. That is 0.1 s, in which the panel's supply settles and a button stops bouncing.
    parameter RESET_BITS = 20
) (
    input  wire       clk_12mhz,
    input  wire       button_n,
    input  wire [7:0] ui,
    output wire [7:0] uo,
    output wire [3:0] tens
);
  // The PLL cannot go below 16 MHz. So it makes 12 MHz * 80 / 16 = 60 MHz, which is then divided by 6.
  wire clk_60mhz, locked;
  SB_PLL40_PAD #(
      .FEEDBACK_PATH("SIMPLE"), .DIVR(4'd0), .DIVF(7'd79), .DIVQ(3'd4), .FILTER_RANGE(3'd1)
  ) pll (
      .PACKAGEPIN(clk_12mhz), .PLLOUTGLOBAL(clk_60mhz), .LOCK(locked), .RESETB(1'b1), .BYPASS(1'b0)
  );

  reg [1:0] third = 2'd0;
  reg       divided = 1'b0;
  always @(posedge clk_60mhz) begin
    third <= third[1] ? 2'd0 : third + 2'd1;
    if (third[1]) divided <= !divided;
  end

  // A global buffer brings each edge to all the flip-flops at once.
  wire clk;
  SB_GB clock_buffer (.USER_SIGNAL_TO_GLOBAL_BUFFER(divided), .GLOBAL_BUFFER_OUTPUT(clk));

  // Buttons and the PLL's lock do not keep to the clock, so each passes through two flip-flops before any logic.
  reg [7:0] ui_early = 8'hff, ui_in = 8'hff;
  reg       run_early = 1'b0, run = 1'b0;
  always @(posedge clk) begin
    {ui_in, ui_early} <= {ui_early, ui};
    {run, run_early} <= {run_early, locked && button_n};
  end

  // An iCE40's flip-flops take their initial values when it is configured, so this is also the power-on reset.
  reg [RESET_BITS:0] waited = 0;
  wire rst_n = waited[RESET_BITS];
  always @(posedge clk)
    if (!run) waited <= 0;
    else if (!rst_n) waited <= waited + 1'b1;

  // The chip stays a module of its own through synthesis, so that its netlist can be checked against the model.
  wire [7:0] uio_out;
  (* keep_hierarchy *)
  ${top} chip (
      .clk(clk), .rst_n(rst_n), .ena(1'b1), .ui_in(ui_in), .uio_in(8'h00),
      .uo_out(uo), .uio_out(uio_out), .uio_oe()
  );
  assign tens = uio_out[3:0];
endmodule

\`default_nettype wire
`;
}

function pinConstraints(): string {
  const sockets = SOCKETS.map(({ port, name, fpgaPins, options }) => {
    const lines = fpgaPins.map((pin, bit) => `set_io ${options}${port}[${bit}] ${pin}\n`);
    return `# PMOD ${name}, pins ${SOCKET_PINS.join(', ')}\n${lines.join('')}`;
  });
  return `# Which pin of the FPGA each port of icebreaker.v is on, and how fast the clocks are, in MHz.

set_io clk_12mhz 35
set_io button_n 10
set_frequency clk_60mhz 60
set_frequency clk 10

${sockets.join('\n')}
# LEDs 2 to 5 of the snap-off section
${TENS_FPGA_PINS.map((pin, bit) => `set_io tens[${bit}] ${pin}\n`).join('')}`;
}

function makefile(top: string): string {
  return `# \`make\` builds the bitstream, and fails if the design is too slow for its clock. \`make flash\` loads it.

TOP = ${top}

${MAKE_SOURCES}
SOURCES = $(addprefix $(SRC_DIR)/,$(PROJECT_SOURCES)) icebreaker.v

YOSYS ?= yosys
NEXTPNR ?= nextpnr-ice40

# abc9 maps logic with the UP5K's delays in mind; without it the arcade chip is too slow for 10 MHz.
# Its last step, mfs, is left out because it crashes in Debian's build.
SYNTHESIZE = scratchpad -set abc9.nomfs 1; synth_ice40 -abc9 -device u -top icebreaker

.PHONY: flash clean
.DELETE_ON_ERROR:

build/icebreaker.bin: build/icebreaker.asc
\ticepack $< $@

build/icebreaker.asc: build/icebreaker.json icebreaker.pcf
\t$(NEXTPNR) --quiet --up5k --package sg48 --freq 10 --json $< --pcf icebreaker.pcf --asc $@ --log build/nextpnr.log
\t@grep ICESTORM_LC: build/nextpnr.log | tail -n 1
\t@grep 'Max frequency' build/nextpnr.log | tail -n 2

build/icebreaker.json: $(SOURCES) ../info.yaml
\tmkdir -p build
\t$(YOSYS) -q -w 'Replacing memory' -l build/yosys.log -p 'read_verilog -sv -I$(SRC_DIR) $(SOURCES); $(SYNTHESIZE) -json $@'

# The chip as synthesis left it, made of the FPGA's own cells, followed by Yosys's models of those cells.
build/netlist.v: build/icebreaker.json
\t$(YOSYS) -q -p 'read_json $<; hierarchy -top $(TOP); splitnets; opt_clean -purge; write_verilog -noattr $@'
\techo '\`define NO_ICE40_DEFAULT_ASSIGNMENTS' >> $@
\t$(YOSYS) -q -p 'write_file -a $@ +/ice40/cells_sim.v'

flash: build/icebreaker.bin
\ticeprog $<

clean:
\trm -rf build
`;
}

/** What to connect to a pin, by the start of its name in the pinout. */
const CONNECTIONS = [
  [/^MAX7219 (\w+)/, 'A 74AHCT125 input. Its output goes to $1 of the first module'],
  [/^Speaker/, 'A piezo speaker, through 330 ohms, to ground'],
  [/^Score.*/, 'If you wish, a BCD decoder, or an LED through 1 kilohm'],
  [/.*active low/, 'A push button to ground. The FPGA has the pull-up'],
] as const;

function readme({ pinout }: ChipFacts): string {
  const rows = SOCKETS.flatMap(({ port, name }) =>
    SOCKET_PINS.flatMap((pin, bit) => {
      const signal = pinout[`${port}[${bit}]`] ?? '';
      const [pattern, connection] = CONNECTIONS.find(([kind]) => kind.test(signal)) ?? [];
      return pattern ? `| ${name} | ${pin} | ${signal} | ${signal.replace(pattern, connection as string)} |` : [];
    }),
  );
  return `# The chip on an iCEBreaker

This build has been synthesized, routed and simulated. It has not been tried on a physical board.

\`\`\`sh
sudo apt install make yosys nextpnr-ice40 fpga-icestorm
make         # Builds build/icebreaker.bin.
make flash   # Loads it into the board.
\`\`\`

The button beside the USB socket resets the chip. LEDs 2 to 5 of the snap-off section show the tens of the score, in
binary.

## Wiring

| PMOD | Pin | Signal | Connect it to |
|---|---|---|---|
${rows.join('\n')}
| Either | 5 or 11 | Ground | The ground of the buttons, the 74AHCT125, the modules and the 5 V supply |

The MAX7219 is a 5 V part. It needs 3.5 V to read a 1, and the FPGA gives only 3.3 V, so a direct connection works on
some days and not on others. A 74AHCT125 buffer that runs on 5 V accepts 3.3 V and puts out 5 V. Tie its four enable
pins, and its spare input, to ground.

- **Never connect 5 V to a PMOD pin.** It can destroy the FPGA. Leave DOUT of the last module open.
- Give the modules and the buffer a 5 V supply of their own, good for 1.5 A. Pins 6 and 12 of a PMOD are 3.3 V.
- Chain the modules, DOUT to DIN, in this order: top left, top right, bottom left, bottom right. All share CLK and CS.
  If the picture is mirrored or scrambled, see the page on wiring in snake-asic's manual.
`;
}
