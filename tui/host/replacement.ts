// A file that is built under a temporary name, and takes its place only when it is whole.

import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

const COPY_BYTES = 2 ** 20;
let count = 0;

export class Replacement {
  readonly descriptor: number;
  readonly target: string;
  private readonly temporary: string;
  private readonly mode: number | undefined;
  private isHidden = false;

  /** `mode` is that of the file that is there now, if there is one. */
  constructor(target: string, mode: number | undefined) {
    this.target = target;
    this.mode = mode;
    this.temporary = join(dirname(target), `.snake-asic-${process.pid}-${count++}.part`);
    this.descriptor = this.create();
  }

  /** Takes away its name, so that nothing is left however the process ends. `finish` must then make a copy. */
  hide(): void {
    this.remove();
    this.isHidden = true;
  }

  /** Leaves it whole and closed, under its temporary name. */
  finish(): void {
    if (this.isHidden) {
      const [copy, bytes] = [this.create(), Buffer.allocUnsafe(COPY_BYTES)];
      for (let at = 0, length = 1; length > 0; at += length) {
        length = fs.readSync(this.descriptor, bytes, 0, COPY_BYTES, at);
        fs.writeFileSync(copy, bytes.subarray(0, length));
      }
      fs.closeSync(copy);
    }
    fs.closeSync(this.descriptor);
  }

  putInPlace(): void {
    fs.renameSync(this.temporary, this.target);
  }

  remove(): void {
    fs.rmSync(this.temporary, { force: true });
  }

  private create(): number {
    const descriptor = fs.openSync(this.temporary, 'wx+', this.mode);
    if (this.mode !== undefined) fs.fchmodSync(descriptor, this.mode);
    return descriptor;
  }
}
