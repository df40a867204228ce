/** A set of numbers below a limit. It is filled and emptied on every cycle, so it allocates nothing. */
export class IndexSet {
  size: number;
  /** The members are the first `size` of these. */
  readonly items: Int32Array;
  private readonly isMember: Uint8Array;

  /** It starts full. */
  constructor(limit: number) {
    this.size = limit;
    this.items = Int32Array.from({ length: limit }, (_, index) => index);
    this.isMember = new Uint8Array(limit).fill(1);
  }

  add(index: number): void {
    if (this.isMember[index] === 1) return;
    this.isMember[index] = 1;
    this.items[this.size++] = index;
  }

  fill(): void {
    for (let index = 0; index < this.items.length; index++) this.add(index);
  }

  clear(): void {
    while (this.size > 0) this.isMember[this.items[--this.size]] = 0;
  }
}
