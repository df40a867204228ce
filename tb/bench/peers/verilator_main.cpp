// Runs a Verilated chip as fast as it goes, watching its pins.
//
// Standard input has a line "CYCLE UI_IN RST_N" for each change of the inputs; the last line's cycle ends the run.
// It prints the seconds spent simulating, then the digest of the pin changes as peers.ts computes it.

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "Vchip.h"

struct Levels {
  unsigned long long cycle;
  unsigned ui_in, rst_n;
};

int main() {
  std::vector<Levels> changes;
  for (Levels next; scanf("%llu %u %u", &next.cycle, &next.ui_in, &next.rst_n) == 3;) changes.push_back(next);

  Vchip chip;
  const auto runCycle = [&] {
    chip.clk = 1;
    chip.eval();
    chip.clk = 0;
    chip.eval();
  };
  chip.ena = 1;
  chip.ui_in = 0xff;
  chip.uio_in = 0;
  chip.clk = 0;
  for (int rst_n : {1, 0}) {
    chip.rst_n = rst_n;
    chip.eval();
  }
  for (int cycle = 0; cycle < 9; cycle++) runCycle();

  const auto started = std::chrono::steady_clock::now();
  uint32_t digest = 0, last = ~0u;
  for (size_t n = 0; n + 1 < changes.size(); n++) {
    chip.ui_in = changes[n].ui_in;
    chip.rst_n = changes[n].rst_n;
    chip.eval();
    for (auto cycle = changes[n].cycle, end = changes[n + 1].cycle; cycle < end; cycle++) {
      runCycle();
      const uint32_t pins = chip.uo_out << 8 | chip.uio_out;
      if (pins != last) digest = (digest * 31 + uint32_t(cycle)) * 31 + pins;
      last = pins;
    }
  }
  printf("%f %u\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count(), digest);
}
