// The proof in a thread of its own, so that the games go on meanwhile and it can be ended at any moment.
// The thread runs this same file, which the bundler keeps apart because it is imported only on demand.

import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { ChipName } from '../../../model/game/chips.ts';
import type { Proof } from '../../../model/verify/compare/comparison.ts';
import type { Column } from '../../../model/verify/lockstep/columns.ts';
import type { VerilogProject } from '../../../model/verilog/project.ts';
import { prepareThreadForYosys } from '../../host/yosys-thread.ts';

interface ProofRequest {
  readonly chip: ChipName;
  readonly project: VerilogProject;
  readonly ignore?: readonly Column[];
}

export async function proveInThread(proofRequest: ProofRequest, signal: AbortSignal): Promise<Proof> {
  const worker = new Worker(new URL(import.meta.url), { workerData: { proofRequest } });
  try {
    const [proof] = await once(worker, 'message', { signal });
    return proof;
  } finally {
    void worker.terminate();
  }
}

if (workerData?.proofRequest) {
  const { chip, project, ignore }: ProofRequest = workerData.proofRequest;
  prepareThreadForYosys();
  const { tryProof } = await import('../../../model/verify/proof/try-proof.ts');
  parentPort?.postMessage(await tryProof(chip, project, ignore));
}
