// The mutation tool's own parts. A full run is `npm run mutate`.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Choice } from '../../mutation/choice.ts';
import { faultsIn } from '../../mutation/faults.ts';
import { MODEL_SLIPS } from '../../mutation/model-slips.ts';
import { CANNOT_REACH_A_PIN } from '../../mutation/model-survivors.ts';
import { score } from '../../mutation/score.ts';
import { verilogFaults } from '../../mutation/verilog-faults.ts';
import { VERILOG_SLIPS } from '../../mutation/verilog-slips.ts';
import * as verilog from '../../mutation/verilog-survivors.ts';
import { ROOT } from '../support/cli.ts';

test('each kind of slip is made, one at a time, and never in a comment or a width', () => {
  const source = `const E1 = ERRATA.includes('E1'); // 1 of 9
    const n = m.reg('n', 4, 0);
    SEND() {
      when(go, () => n.set(n.not().add(0x2)));
      go.set(go);
      go.set(go);`;
  const faults = faultsIn('chip/part.ts', source, MODEL_SLIPS);
  expect(faults.map(({ name }) => name)).toEqual([
    "part: const E1 = [ERRATA → !ERRATA].includes('E1');",
    "part: const n = m.reg('n', 4, [0 → 1]);",
    'part SEND: when(go, () => n.set(n.not().[add → sub](0x2)));',
    'part SEND: when(go, () => n.set(n[.not() → ].add(0x2)));',
    'part SEND: when(go, () => n.set(n.not().add([0x2 → 3])));',
    'part SEND: when(go, () => [n.set → void](n.not().add(0x2)));',
    'part SEND: when([go → go.or(1)], () => n.set(n.not().add(0x2)));',
    'part SEND: [go.set → void](go);',
    'part SEND: [go.set → void](go); #2',
  ]);
  expect(faults[2].text).toBe(source.replace('add', 'sub'));
});

test('every survivor that is explained is a fault that is still made', () => {
  const folder = join(ROOT, 'model/chip');
  const faults = readdirSync(folder).flatMap((file) =>
    faultsIn(file, readFileSync(join(folder, file), 'utf8'), MODEL_SLIPS),
  );
  expect(faults.length).toBeGreaterThan(200);
  expect([...CANNOT_REACH_A_PIN.keys()].filter((fault) => !faults.some(({ name }) => name === fault))).toEqual([]);
});

test('each kind of slip is made in Verilog, and never in a comment, a range or the test of the reset', () => {
  const source = `reg [3:0] n; // 4'd1 + 1
    if (!rst_n) cue(NONE);
    SEND:
      if (!go[0]) n <= n + 4'd2;`;
  expect(faultsIn('rtl/part.v', source, VERILOG_SLIPS).map(({ name }) => name)).toEqual([
    "part: if (!rst_n) cue([NONE → (NONE ^ 1'b1)]);",
    'part: if (!rst_n) [cue(NONE) → ];',
    "part SEND: if (!go[0]) n <= n [+ → -] 4'd2;",
    "part SEND: if ([! → ]go[0]) n <= n + 4'd2;",
    "part SEND: if (!go[0]) n <= n + [4'd2 → 4'd3];",
    "part SEND: if (!go[[0 → 1]]) n <= n + 4'd2;",
    "part SEND: if (!go[0]) [n <= n + 4'd2 → ];",
    "part SEND: if ([!go[0] → 1'b1]) n <= n + 4'd2;",
  ]);
});

test('every survivor in the Verilog that is explained is a fault that is still made', async () => {
  const names = new Set((await verilogFaults()).map(({ name }) => name));
  expect([...verilog.CANNOT_REACH_A_PIN.keys()].filter((fault) => !names.has(fault))).toEqual([]);
});

test('a seed fixes a sample, and a larger sample begins with the smaller', () => {
  const faults = Array.from({ length: 100 }, (_, n) => ({ name: `${n}` }));
  const sample = (size, seed) => new Choice([], size, seed).from(faults);
  expect(new Set(sample(20, 1)).size).toBe(20);
  expect(sample(20, 1).slice(0, 5)).toEqual(sample(5, 1));
  expect(sample(5, 2)).not.toEqual(sample(5, 1));
});

const OUTCOMES = [{ fault: 'a', caughtBy: 'errata' }, { fault: 'b', caughtBy: 'rules' }, { fault: 'c' }];
const reasonsFor = (...faults) => new Map(faults.map((fault) => [fault, 'a reason']));

test.for([
  ['passes when the survivor has a reason', reasonsFor('c'), true, 'caught 2 of the other 2 (100%)'],
  ['fails on a survivor with no reason', reasonsFor(), false, 'caught 2 of the other 3 (66.6%)'],
  ['fails on a reason for a fault that is caught', reasonsFor('b', 'c'), false, expect.stringMatching(/^STALE: b/)],
])('a run %s', ([, reasons, passed, line]) => {
  expect(score(OUTCOMES, reasons)).toEqual({ passed, lines: expect.arrayContaining([line]) });
});
