// The lines of a VCD file's body.

import { LineBuffer, ZERO } from '../line-buffer.ts';

const [SPACE, HASH, LETTER_B] = Array.from(' #b', (text) => text.charCodeAt(0));

export class VcdLines extends LineBuffer {
  private lastTime = -1;

  /** The timestamp `10 × cycle + tenths`, unless it is the last one written. */
  time(cycle: number, tenths: number): void {
    if (10 * cycle + tenths === this.lastTime) return;
    this.lastTime = 10 * cycle + tenths;
    this.bytes[this.length++] = HASH;
    this.decimal(this.lastTime);
    this.endLine('');
  }

  bit(level: number, code: string): void {
    this.bytes[this.length++] = ZERO + level;
    this.endLine(code);
  }

  vector(value: number, code: string): void {
    const { bytes } = this;
    bytes[this.length++] = LETTER_B;
    for (let bit = 31 - Math.clz32(value | 1); bit >= 0; bit--) bytes[this.length++] = ZERO + ((value >>> bit) & 1);
    bytes[this.length++] = SPACE;
    this.endLine(code);
  }
}
