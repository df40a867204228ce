// Reads Verilog in a thread of its own, so that the game goes on meanwhile and a Yosys that hangs can be ended.
// The thread is kept, since Yosys is several times faster once V8 has compiled it.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type Diagnostic, LONGEST_READING_SECONDS, tooSlow, VerilogError } from '../../model/verilog/diagnostic.ts';
import type { VerilogProject } from '../../model/verilog/project.ts';
import type { Reading } from '../../model/verilog/reading.ts';
import { packagePath } from './package-path.ts';

export type Answer = { readonly reading: Reading } | { readonly refusal: Diagnostic };

let worker: Worker | undefined;
let lastRequest: Promise<unknown> = Promise.resolve();

/** Requests take turns. */
export function readInThread(project: VerilogProject, signal?: AbortSignal): Promise<Reading> {
  const request = lastRequest.then(() => ask(project, signal));
  lastRequest = request.catch(() => {});
  return request;
}

/** Unlike a request, it does not keep the process alive. */
export function warmUp(project: VerilogProject): void {
  start().postMessage({ project, wantsAnswer: false });
}

function start(): Worker {
  worker ??= new Worker(packagePath('dist/bin/reader-worker.js'), { execArgv: [] });
  worker.unref();
  return worker;
}

async function ask(project: VerilogProject, signal?: AbortSignal): Promise<Reading> {
  signal?.throwIfAborted();
  const [thread, deadline] = [start(), new AbortController()];
  const timer = setTimeout(() => deadline.abort(tooSlow()), 1000 * LONGEST_READING_SECONDS);
  const stop = { signal: AbortSignal.any(signal ? [signal, deadline.signal] : [deadline.signal]) };
  let answer: Answer;
  try {
    thread.postMessage({ project, wantsAnswer: true });
    [answer] = await once(thread, 'message', stop);
  } catch (error) {
    worker = undefined;
    void thread.terminate();
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearTimeout(timer);
  }
  if ('refusal' in answer) throw new VerilogError(answer.refusal);
  return answer.reading;
}
