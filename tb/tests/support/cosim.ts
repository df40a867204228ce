import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { formatScript } from '../../../model/index.ts';
import { formatVerdict } from '../../../model/verify/report.ts';
import { cosimulate, RTL_FOLDER } from '../../icarus/cosimulate.ts';
import { scratch } from './cli.ts';

/** Co-simulates a script in every register. A failure shows the report and the script. */
export async function expectAgreement(script, options = {}) {
  const verdict = await cosimulate(script, options);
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
