// The page's end of a worker that reads Verilog. The worker is started when first needed, and kept warm.

import { LONGEST_READING_SECONDS, tooSlow } from '../../../model/verilog/diagnostic.ts';
import type { ToVerilog, VerilogJob, VerilogOutcome, VerilogProgress } from '../workers/worker-messages.ts';

/** A comparison that is asked to stop has this long to hand in what it has found. */
const GRACE_MS = 1500;

export class VerilogLink {
  private worker: Worker | undefined;
  private limit: number | undefined;
  private finish: ((outcome: VerilogOutcome) => void) | undefined;

  /** It takes one job at a time. */
  run(job: VerilogJob, onProgress: (progress: VerilogProgress) => void): Promise<VerilogOutcome> {
    const worker = this.worker ?? new Worker('verilog-worker.js', { type: 'module' });
    const giveUp = (): void => this.end({ type: 'failed', error: tooSlow().diagnostic });
    let hasYosys = false;
    this.worker = worker;
    worker.postMessage(job satisfies ToVerilog);
    worker.onmessage = ({ data }: MessageEvent<VerilogProgress | VerilogOutcome>) => {
      hasYosys ||= data.type === 'reading';
      clearTimeout(this.limit);
      if (data.type === 'reading') this.limit = window.setTimeout(giveUp, 1000 * LONGEST_READING_SECONDS);
      if (data.type === 'fetching' || data.type === 'reading' || data.type === 'comparing') onProgress(data);
      // A worker remembers that a download failed, so only a new one can try again.
      else if (hasYosys) this.finish?.(data);
      else this.end(data);
    };
    worker.onerror = ({ message = 'it could not be fetched; check the connection' }) =>
      this.end({ type: 'failed', error: { message: `the Verilog reader has stopped: ${message}` } });
    return new Promise((resolve) => {
      this.finish = (outcome) => {
        this.finish = undefined;
        resolve(outcome);
      };
    });
  }

  /** Ends the job by ending the worker, which is the only way to interrupt Yosys. */
  end(outcome: VerilogOutcome = { type: 'stopped' }): void {
    clearTimeout(this.limit);
    this.worker?.terminate();
    this.worker = undefined;
    this.finish?.(outcome);
  }

  askToStop(): void {
    const { finish } = this;
    this.worker?.postMessage({ type: 'stop' } satisfies ToVerilog);
    setTimeout(() => this.finish === finish && this.end(), GRACE_MS);
  }
}
