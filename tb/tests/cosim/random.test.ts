import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHIP_NAMES, getChip } from '../../../model/game/chips.ts';
import { parseScript } from '../../../model/index.ts';
import { editedRtl, expectAgreement } from '../support/cosim.ts';
import { randomScripts } from './random-scripts.ts';

const QUICK_TIMER = 7;
/** COSIM_RUNS=n tries more. */
const RUNS = Number(process.env.COSIM_RUNS ?? 10);

const agreement = (chip, options) =>
  fc.asyncProperty(randomScripts(chip), async (script) => void (await expectAgreement(script, options)));

test.for(CHIP_NAMES)('the Verilog of %s agrees on random scripts', { timeout: 60_000 * RUNS }, async (name) => {
  await fc.assert(agreement(getChip(name, QUICK_TIMER)), { numRuns: RUNS, includeErrorInReport: true });
});

test('a fault is shrunk to a short script, which is shown', async () => {
  const rtl = [editedRtl(['debounce.v', 'pins[n]}', 'pins[n] | (n == 2)}'])];
  const result = await fc.check(agreement(getChip('datasheet'), { rtl }));
  const shown = /# chip: datasheet\n[\s\S]*? end\n/.exec(fc.defaultReportMessage(result))[0];
  const { events, end } = parseScript(shown);
  expect(events.length).toBeLessThanOrEqual(4);
  expect(events).toContainEqual({ cycle: 0, action: 'press', button: 'up' });
  expect(end).toBeLessThan(5);
});
