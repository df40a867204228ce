/** LEDs that are on or off. x grows rightwards and y downwards. */
export class Picture {
  readonly width: number;
  readonly height: number;
  private readonly leds: Uint8Array;

  /** `leds` has a 0 or a 1 for each LED, row after row. */
  constructor(width: number, leds: Uint8Array) {
    this.width = width;
    this.height = leds.length / width;
    this.leds = leds;
  }

  isLit(x: number, y: number): boolean {
    return x >= 0 && x < this.width && this.leds[y * this.width + x] === 1;
  }

  /** A number for each row, with bit x for column x. For pictures of up to 53 columns. */
  get rows(): number[] {
    return this.mapRows((row) => row.reduceRight((bits, led) => 2 * bits + led, 0));
  }

  /** A string for each row. */
  lines(on = '#', off = '.'): string[] {
    return this.mapRows((row) => Array.from(row, (led) => (led ? on : off)).join(''));
  }

  equals(other: Picture): boolean {
    const sameSize = this.width === other.width && this.height === other.height;
    return sameSize && this.leds.every((led, n) => led === other.leds[n]);
  }

  toString(): string {
    return this.lines().join('\n');
  }

  private mapRows<Row>(convert: (leds: Uint8Array) => Row): Row[] {
    const { width, leds } = this;
    return Array.from({ length: this.height }, (_, y) => convert(leds.subarray(y * width, (y + 1) * width)));
  }
}
