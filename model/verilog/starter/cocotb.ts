// A project's test/ folder, with the file names that Tiny Tapeout's workflows expect.

import type { Files } from '../project.ts';
import type { ChipFacts } from './chip-facts.ts';
import { MAKE_SOURCES } from './makefile.ts';

export function cocotbFiles({ test }: ChipFacts, top: string): Files {
  const buttons = ['RIGHT', 'START', 'UP'].filter((button) => test.includes(`tap(${button})`));
  return {
    'test/Makefile': MAKEFILE,
    'test/requirements.txt': 'cocotb~=2.0\npytest\n',
    'test/tb.v': testbench(top),
    'test/board.py': BOARD,
    'test/test.py': `import cocotb\n\nfrom board import ${buttons.join(', ')}, Board\n\n\n${test}`,
  };
}

const MAKEFILE = `# \`make\` runs test.py under cocotb, and writes the pins to tb.fst.

SIM ?= icarus
TOPLEVEL_LANG = verilog
COCOTB_TOPLEVEL = tb
COCOTB_TEST_MODULES = test
COCOTB_PLUSARGS += -fst

${MAKE_SOURCES}

ifeq ($(GATES),yes)
# Tiny Tapeout's workflow runs the test again on the netlist of the laid-out chip, here with IHP's cells.
SIM_BUILD = sim_build/gl
COMPILE_ARGS += -DFUNCTIONAL -DSIM
VERILOG_SOURCES += $(wildcard $(PDK_ROOT)/ihp-sg13g2/libs.ref/sg13g2_stdcell/verilog/*.v) gate_level_netlist.v
else
SIM_BUILD = sim_build/rtl
COMPILE_ARGS += -I$(SRC_DIR)
VERILOG_SOURCES += $(addprefix $(SRC_DIR)/,$(PROJECT_SOURCES))
endif
VERILOG_SOURCES += tb.v

include $(shell cocotb-config --makefiles)/Makefile.sim
`;

function testbench(top: string): string {
  return `// The chip, with a wire on each of its pins for board.py to drive or read.

\`default_nettype none
\`timescale 1ns / 1ps

module tb;
  reg        clk, rst_n, ena;
  reg  [7:0] ui_in, uio_in;
  wire [7:0] uo_out, uio_out, uio_oe;

  ${top} user_project (
      .clk(clk), .rst_n(rst_n), .ena(ena), .ui_in(ui_in), .uio_in(uio_in),
      .uo_out(uo_out), .uio_out(uio_out), .uio_oe(uio_oe)
  );

  // cocotb cannot wait for an edge of one bit of a vector, so these have wires of their own.
  wire max_din = uo_out[0];
  wire max_clk = uo_out[1];
  wire max_cs = uo_out[2];

  // Change the 1 to 0 to see every signal inside the chip as well.
  initial begin
    $dumpfile("tb.fst");
    $dumpvars(1, tb);
  end
endmodule
`;
}

const BOARD = String.raw`"""The board around the chip: a clock, the buttons, and a panel of four MAX7219 modules."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, Event, FallingEdge, RisingEdge, Timer, with_timeout

# The bit of ui_in that each button pulls low. Only the arcade chip has the last two.
LEFT, RIGHT, UP, DOWN, START, SELECT = range(6)


class Board:
    def __init__(self, dut):
        self.dut = dut
        self.chain = 0  # The 64 bits in the modules' shift registers. The lowest 16 are in the first module.
        self.rows = [[0] * 8 for _ in range(4)]
        self.refreshed = Event()

    @classmethod
    async def start(cls, dut):
        """Starts the 10 MHz clock and resets the chip."""
        board = cls(dut)
        dut.ena.value = 1
        dut.ui_in.value = 0xFF
        dut.uio_in.value = 0
        dut.rst_n.value = 0
        Clock(dut.clk, 100, unit="ns").start(start_high=False)
        await ClockCycles(dut.clk, 10, FallingEdge)
        dut.rst_n.value = 1
        cocotb.start_soon(board._shift())
        cocotb.start_soon(board._latch())
        return board

    async def wait_ms(self, milliseconds):
        await Timer(milliseconds, unit="ms")

    async def tap(self, button):
        """Holds a button for 200 cycles. It changes on falling edges, so it never races the clock."""
        await FallingEdge(self.dut.clk)
        self.dut.ui_in.value = 0xFF & ~(1 << button)
        await ClockCycles(self.dut.clk, 200, FallingEdge)
        self.dut.ui_in.value = 0xFF

    async def next_picture(self, within_ms=10):
        """Waits until the chip has finished drawing a picture."""
        self.refreshed.clear()
        await with_timeout(self.refreshed.wait(), within_ms, "ms")

    def lit(self):
        """The (x, y) of every LED that is on, counted from the top left."""
        return {(x, y) for x in range(16) for y in range(16) if self.rows[y // 8 * 2 + x // 8][y % 8] >> x % 8 & 1}

    def picture(self):
        lit = self.lit()
        return "".join("\n" + " ".join("#" if (x, y) in lit else "." for x in range(16)) for y in range(16))

    def score(self):
        return 10 * (int(self.dut.uio_out.value) & 0xF) + (int(self.dut.uo_out.value) >> 4)

    async def _shift(self):
        while True:
            await RisingEdge(self.dut.max_clk)
            self.chain = (self.chain << 1 | int(self.dut.max_din.value)) % 2**64

    async def _latch(self):
        while True:
            await RisingEdge(self.dut.max_cs)
            for module in range(4):
                word = self.chain >> 16 * module
                digit = word >> 8 & 0xF
                if 1 <= digit <= 8:
                    self.rows[module][digit - 1] = word & 0xFF
                if module == 0 and digit == 8:
                    self.refreshed.set()
`;
