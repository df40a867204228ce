// One MAX7219's registers, and the LEDs that they light (Maxim datasheet, rev. 4).

export const DIGITS = 8;

/** Bits 11 to 8 of a word. 0 is a no-op, and 1 to 8 are the digits. */
export const Address = { decodeMode: 0x9, intensity: 0xa, scanLimit: 0xb, shutdown: 0xc, displayTest: 0xf } as const;

export const CODE_B_CHARACTERS = '0123456789-EHLP ';
export const CODE_B_SEGMENTS = [
  0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70, 0x7f, 0x7b, 0x01, 0x4f, 0x37, 0x0e, 0x67, 0x00,
];
export const DECIMAL_POINT = 0x80;

export function addressOf(word: number): number {
  return (word >> 8) & 0xf;
}

export function isLastDigit(word: number): boolean {
  return addressOf(word) === DIGITS;
}

export class Max7219 {
  /** By address. At power-up all are zero: shut down, one digit scanned, no decoding, least intensity. */
  readonly registers = new Uint8Array(16);

  latch(word: number): void {
    this.registers[addressOf(word)] = word;
  }

  get isShutDown(): boolean {
    return (this.registers[Address.shutdown] & 1) === 0;
  }

  get isTesting(): boolean {
    return (this.registers[Address.displayTest] & 1) === 1;
  }

  get scannedDigits(): number {
    return (this.registers[Address.scanLimit] & 7) + 1;
  }

  /** The share of the time that a lit LED is on, from 1/32 to 31/32. */
  get duty(): number {
    return (2 * (this.isTesting ? 15 : this.registers[Address.intensity] & 15) + 1) / 32;
  }

  /** The register of a digit, counted from 0. */
  data(digit: number): number {
    return this.registers[digit + 1];
  }

  isDecoded(digit: number): boolean {
    return ((this.registers[Address.decodeMode] >> digit) & 1) === 1;
  }

  /** Which of a digit's eight LEDs are lit. */
  segments(digit: number): number {
    if (this.isTesting) return 0xff;
    if (this.isShutDown || digit >= this.scannedDigits) return 0;
    const data = this.data(digit);
    return this.isDecoded(digit) ? CODE_B_SEGMENTS[data & 15] | (data & DECIMAL_POINT) : data;
  }
}
