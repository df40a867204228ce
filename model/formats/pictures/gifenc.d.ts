// The part of gifenc that we use; it has no types of its own.

declare module 'gifenc' {
  interface FrameOptions {
    readonly first: boolean;
    readonly palette: readonly (readonly number[])[];
    /** In milliseconds. */
    readonly delay: number;
    readonly colorDepth: number;
    readonly transparent: boolean;
    readonly transparentIndex: number;
    readonly dispose: number;
  }

  interface Encoder {
    writeHeader(): void;
    writeFrame(pixels: Uint8Array, width: number, height: number, options: Partial<FrameOptions>): void;
    finish(): void;
    bytesView(): Uint8Array;
    reset(): void;
  }

  const gifenc: { GIFEncoder(options: { auto: boolean }): Encoder };
  export default gifenc;
}
