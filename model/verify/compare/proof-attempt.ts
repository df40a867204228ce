// The proof, running beside the games. It never holds up a difference, and it has a time limit.

import type { Design } from '../../kit/design.ts';
import type { Proof } from './comparison.ts';
import { mostlyPairUp } from './first-register.ts';
import type { Pace } from './pace.ts';

/** Tries the proof, best in another thread, which it ends when `signal` aborts. */
export type Prover = (signal: AbortSignal) => Promise<Proof>;

const LONGEST_PROOF_SECONDS = 60;
const POLL_MS = 20;

export class ProofAttempt {
  private readonly prove: Prover | undefined;
  private readonly pace: Pace;
  private readonly stop = new AbortController();
  private startedAt: number | undefined;
  private result: Proof | undefined;

  constructor(reference: Design, yours: Design, prove: Prover | undefined, pace: Pace) {
    this.prove = prove;
    this.pace = pace;
    if (!prove) this.result = { outcome: 'not tried', remarks: ['it was turned off'] };
    else if (!mostlyPairUp(reference, yours)) {
      const remark = `it needs registers with the chip's names and widths, such as ${reference.registers.at(-1)}`;
      this.result = { outcome: 'not tried', remarks: [remark] };
    }
  }

  get isProved(): boolean {
    return this.result?.outcome === 'proved';
  }

  /** Only the first call starts it. */
  start(): void {
    if (this.result || this.startedAt !== undefined || this.stop.signal.aborted || this.pace.isStopped) return;
    this.startedAt = this.pace.now();
    void this.prove?.(this.stop.signal)
      .catch((error): Proof => ({ outcome: 'not proved', remarks: [`it broke off: ${error.message}`] }))
      .then((result) => {
        if (!this.stop.signal.aborted) this.result = result;
      });
  }

  /** Waits for as much of its time as is left. */
  async finish(): Promise<void> {
    const { pace, startedAt } = this;
    if (startedAt === undefined) return;
    await pace.within(startedAt + 1000 * LONGEST_PROOF_SECONDS - pace.now(), async () => {
      while (!this.result) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        await pace.check();
      }
    });
  }

  cancel(): void {
    this.stop.abort();
  }

  /** A game that differs outweighs whatever the proof has come to. */
  outcome(hasDifference: boolean): Proof {
    if (hasDifference) return { outcome: 'not tried', remarks: ['a game shows a difference'] };
    const why = this.pace.isStopped ? 'it was stopped' : `it did not finish in ${LONGEST_PROOF_SECONDS} s`;
    return this.result ?? { outcome: 'not proved', remarks: [why] };
  }
}
