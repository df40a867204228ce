// The thread that reader-thread.ts starts.

import { parentPort } from 'node:worker_threads';
import { VerilogError } from '../../model/verilog/diagnostic.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';
import { readNetlist } from '../../model/verilog/read.ts';
import type { Answer } from './reader-thread.ts';
import { prepareThreadForYosys } from './yosys-thread.ts';

async function answerTo(project: VerilogProject): Promise<Answer> {
  try {
    return { reading: await readNetlist(project) };
  } catch (error) {
    if (error instanceof VerilogError) return { refusal: error.diagnostic };
    throw error;
  }
}

prepareThreadForYosys();
parentPort?.on('message', async ({ project, wantsAnswer }: { project: VerilogProject; wantsAnswer: boolean }) => {
  const answer = await answerTo(project);
  if (wantsAnswer) parentPort?.postMessage(answer);
});
