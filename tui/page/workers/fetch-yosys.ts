// Fetches Yosys with progress. Its package has no hook for that, so it is handed a `fetch` that counts.

import { InputError } from '../../../model/errors.ts';

/** The size of its WebAssembly files together. The build puts it in. */
declare const YOSYS_BYTES: number;

const PROGRESS_STEPS = 100;

/** It must be called before anything imports Yosys, which keeps the `fetch` that it finds then. */
export async function fetchYosys(onProgress: (fraction: number) => void): Promise<void> {
  const plainFetch = fetch;
  let [bytes, reported] = [0, 0];
  const count = (chunk: Uint8Array, output: TransformStreamDefaultController): void => {
    bytes += chunk.length;
    const step = Math.floor((PROGRESS_STEPS * bytes) / YOSYS_BYTES);
    if (step > reported) onProgress(step / PROGRESS_STEPS);
    reported = step;
    output.enqueue(chunk);
  };
  globalThis.fetch = async (url) => {
    // The rest are FPGA makers' cell libraries, which are large and which reading Verilog never opens.
    if (!String(url).endsWith('.wasm')) return new Response('');
    const { ok, status, body } = await plainFetch(url);
    if (!ok || !body) throw new Error(`HTTP ${status}`);
    // Not every file server knows this type, and a browser compiles nothing else.
    const headers = { 'content-type': 'application/wasm' };
    return new Response(body.pipeThrough(new TransformStream({ transform: count })), { headers });
  };
  onProgress(0);
  try {
    await (await import('@yowasp/yosys')).runYosys();
  } catch (error) {
    throw new InputError(`Yosys could not be fetched (${(error as Error).message}); check the connection`);
  }
}
