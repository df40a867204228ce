import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'vitest';
import { copyOfCheckout } from '../support/checkout.ts';
import { BIN, ROOT } from '../support/cli.ts';
import { runConsoleBlocks } from '../support/docs.ts';

test("the architecture page's change to the chip goes as it says", async () => {
  const checkout = await copyOfCheckout();
  symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'));
  await runConsoleBlocks('docs/architecture.md', checkout, join(checkout, relative(ROOT, BIN)));
});
