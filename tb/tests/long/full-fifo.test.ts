import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { parseScript } from '../../../model/index.ts';
import { ROOT } from '../support/cli.ts';
import { expectAgreement } from '../support/cosim.ts';

const THIRTY_ONE_APPLES = readFileSync(join(ROOT, 'docs/examples/errata/e5-body-freezes.stim'), 'utf8');

test.for(['datasheet', 'silicon'])(
  '%s agrees with Icarus until its FIFO is full',
  { timeout: 600_000 },
  async (chip) => {
    await expectAgreement(parseScript(THIRTY_ONE_APPLES, { chip }));
  },
);
