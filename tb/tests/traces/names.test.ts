import { expect, test } from 'vitest';
import { findSignal, nameOf } from '../../../model/formats/trace/names.ts';
import { readVcd } from '../support/vcd.ts';

const trace = readVcd(
  `$scope module tb $end
     $var wire 8 a uo_out [7:0] $end  $var wire 4 b rising [1:4] $end  $var wire 1 c clk $end  $var real 64 r volts $end
     $scope module dut $end
       $var wire 8 a uo_out [7:0] $end  $var wire 1 d CLK $end  $var wire 1 e ready $end  $var wire 1 f KEY [2] $end
       $var wire 1 g \\core/spi/load $end
     $upscope $end
     $scope module other $end  $var wire 1 h ready $end  $upscope $end
   $upscope $end $enddefinitions $end`,
  (header) => header,
);

test.each([
  ['UO_OUT', 'tb.uo_out', 0, 8],
  ['dut.uo_out[2]', 'tb.dut.uo_out[2]', 2, 1],
  ['uo_out[7:4]', 'tb.uo_out[7:4]', 4, 4],
  ['rising[1]', 'tb.rising[1]', 3, 1],
  ['key [2]', 'tb.dut.KEY[2]', 0, 1],
  ['clk', 'tb.clk', 0, 1],
  ['CLK', 'tb.dut.CLK', 0, 1],
  ['other.ready', 'tb.other.ready', 0, 1],
  ['spi/load', 'tb.dut.\\core/spi/load', 0, 1],
])('%s is %s', (name, path, low, width) => {
  const slice = findSignal(trace, name);
  expect([nameOf(slice), slice.low, slice.width]).toEqual([path, low, width]);
});

test.each([
  ['ready', '"ready" could be tb.dut.ready or tb.other.ready'],
  ['Clk', '"Clk" could be tb.clk or tb.dut.CLK'],
  ['uo_out[8]', 'tb.uo_out has bits [7:0]'],
  ['raedy', 'did you mean "ready"?'],
  ['out', 'has no signal "out"'],
  ['volts', 'has no signal "volts"'],
])('%s is refused', (name, message) => {
  expect(() => findSignal(trace, name)).toThrow(message);
});
