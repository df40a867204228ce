// Reads Verilog with Yosys, and compares it with our chip. It runs in a worker, which the page ends if it hangs.

import { getChip } from '../../../model/game/chips.ts';
import { GameBoard } from '../../../model/game/game-board.ts';
import { compare } from '../../../model/verify/compare/compare.ts';
import { designOf } from '../../../model/verilog/design.ts';
import { projectOf } from '../edit/draft-project.ts';
import { diagnosticOf } from './diagnostic-of.ts';
import { fetchYosys } from './fetch-yosys.ts';
import type { ToVerilog, VerilogJob, VerilogOutcome, VerilogProgress } from './worker-messages.ts';

const post = (message: VerilogProgress | VerilogOutcome): void => postMessage(message);

let fetched: Promise<void> | undefined;
let stopper = new AbortController();

async function perform({ type, draft }: VerilogJob): Promise<VerilogOutcome> {
  stopper = new AbortController();
  fetched ??= fetchYosys((fraction) => post({ type: 'fetching', fraction }));
  await fetched;
  post({ type: 'reading' });
  const chip = getChip(draft.chip);
  const project = await projectOf(draft, chip.design.name);
  const { readNetlist } = await import('../../../model/verilog/read.ts');
  const reading = await readNetlist(project);
  // The design is tried here first, so that one which cannot be compiled or run holds up no game.
  const design = designOf(reading);
  new GameBoard({ chip: design }).run(1);
  if (type === 'read') return { type: 'done', reading };

  const { tryProof } = await import('../../../model/verify/proof/try-proof.ts');
  const comparison = await compare(design, chip, {
    signal: stopper.signal,
    onProgress: (progress) => post({ type: 'comparing', ...progress }),
    prove: () => tryProof(chip.name, project),
  });
  return { type: 'done', reading, comparison };
}

addEventListener('message', ({ data }: MessageEvent<ToVerilog>) => {
  if (data.type === 'stop') stopper.abort();
  else perform(data).then(post, (error) => post({ type: 'failed', error: diagnosticOf(error) }));
});
