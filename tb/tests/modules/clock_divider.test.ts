import { expect, test } from 'vitest';
import { clock_divider } from '../../../model/chip/clock_divider.ts';
import { bench } from './bench.ts';

test('slow_clk is high for one cycle in ten', () => {
  const module = bench(clock_divider)();
  let waveform = '';
  for (; waveform.length < 32; module.clock()) waveform += module.get('slow_clk') ? '‾' : '_';
  expect(waveform).toBe('__________‾_________‾_________‾_');
});
