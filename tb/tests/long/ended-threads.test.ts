import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { execute, ROOT } from '../support/cli.ts';
import { projectOf, topWith } from '../verilog/support.ts';

const built = (path) => JSON.stringify(pathToFileURL(join(ROOT, 'dist', path)));
const project = projectOf(topWith('assign {uo_out, uio_out, uio_oe} = 0;'));

// Each try is stopped a little later than the last, so that some are stopped while Yosys is being compiled.
test.for([
  ['a reading', 'readInThread', 'tui/host/reader-thread.js', project],
  ['a proof', 'proveInThread', 'tui/commands/compare/proof-thread.js', { chip: 'datasheet', project }],
])('%s can be stopped at any moment while Yosys loads', async ([, name, path, request]) => {
  const program = `import(${built(path)}).then(async ({ ${name}: start }) => {
    for (let ms = 40; ms < 500; ms += Math.ceil(ms / 25))
      await start(${JSON.stringify(request)}, AbortSignal.timeout(ms)).catch((error) => console.log(error.message));
  })`;
  const { status, stdout, stderr } = await execute(process.execPath, ['-e', program]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^(The operation was aborted.*\n)+$/);
});
