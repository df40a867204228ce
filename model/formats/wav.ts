// The speaker pin as a WAV file: 16 bits, mono, 44.1 kHz, written as the run goes.
// Sampling a square wave would fold its overtones into false notes. So each edge is drawn as a step that has been
// through a low-pass filter, at its exact time; and a high-pass filter centres the wave, as a speaker's cone does.

import { CLOCK_HZ } from '../board/clock.ts';

const SAMPLE_RATE = 44_100;
const SAMPLE_BYTES = 2;
const HEADER_BYTES = 44;
const SAMPLES_IN_BLOCK = 32_768;

/** A WAV's sizes have 32 bits, which is 13.5 hours. */
export const LONGEST_WAV_HOURS = 13;

/** The height of an edge, of a full scale of 32,767. */
const VOLUME = 12_000;
const LOW_PASS_HZ = 18_000;
const HIGH_PASS_HZ = 20;
const LEAK = Math.exp((-2 * Math.PI * HIGH_PASS_HZ) / SAMPLE_RATE);
/** An edge is spread over this many samples, and placed to this fraction of one. */
const TAPS = 32;
const PHASES = 256;

/** A filtered step of height 1, at every phase of every tap: the running sum of a sinc in a Blackman window. */
function filteredStep(): Float64Array {
  const step = new Float64Array(TAPS * PHASES + 1);
  for (let n = 1; n < step.length; n++) {
    const time = (n - 0.5) / PHASES - TAPS / 2;
    const angle = (2 * Math.PI * time) / TAPS;
    const window = 0.42 + 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle);
    step[n] = step[n - 1] + (window * Math.sin((2 * Math.PI * LOW_PASS_HZ * time) / SAMPLE_RATE)) / time;
  }
  return step.map((height) => height / step[step.length - 1]);
}

function samplesIn(cycles: number): number {
  return Math.round((cycles * SAMPLE_RATE) / CLOCK_HZ);
}

/** What stands before the samples of a run of `cycles`. */
export function wavHeader(cycles: number): Uint8Array {
  const dataBytes = samplesIn(cycles) * SAMPLE_BYTES;
  const text = (tag: string): number[] => Array.from(tag, (letter) => letter.charCodeAt(0));
  const u16 = (value: number): number[] => [value & 0xff, (value >>> 8) & 0xff];
  const u32 = (value: number): number[] => [...u16(value), ...u16(value >>> 16)];
  const [pcm, mono] = [u16(1), u16(1)];
  const format = [pcm, mono, u32(SAMPLE_RATE), u32(SAMPLE_RATE * SAMPLE_BYTES), u16(SAMPLE_BYTES), u16(16)].flat();
  return Uint8Array.from(
    [
      [text('RIFF'), u32(HEADER_BYTES - 8 + dataBytes), text('WAVE')],
      [text('fmt '), u32(format.length), format],
      [text('data'), u32(dataBytes)],
    ].flat(2),
  );
}

/** Turns a pin's levels into a WAV's samples. */
export class WavSampler {
  private readonly step = filteredStep();
  /** How much the wave rises at each sample from `firstSample` on. */
  private readonly rises = new Float64Array(SAMPLES_IN_BLOCK + 2 * TAPS);
  private readonly block = new DataView(new ArrayBuffer(SAMPLES_IN_BLOCK * SAMPLE_BYTES));
  private readonly write: (bytes: Uint8Array) => void;
  private firstSample = 0;
  private level = 0;
  private height = 0;

  /** `write` must use its bytes at once. */
  constructor(write: (bytes: Uint8Array) => void) {
    this.write = write;
  }

  /** The pin is at `level`, 0 or 1, from `cycle` on. */
  drive(cycle: number, level: number): void {
    if (level === this.level) return;
    const size = (level - this.level) * VOLUME;
    this.level = level;
    const start = (cycle * SAMPLE_RATE) / CLOCK_HZ - TAPS / 2;
    while (start >= this.firstSample + SAMPLES_IN_BLOCK) this.emit(SAMPLES_IN_BLOCK);
    const first = Math.ceil(start);
    const phase = Math.round((first - start) * PHASES);
    for (let tap = Math.max(0, -first), drawn = 0; tap <= TAPS; tap++) {
      const reached = this.step[Math.min(tap * PHASES + phase, TAPS * PHASES)];
      this.rises[first + tap - this.firstSample] += size * (reached - drawn);
      drawn = reached;
    }
  }

  /** Writes the rest of a run of `cycles`. */
  close(cycles: number): void {
    const samples = samplesIn(cycles);
    while (this.firstSample < samples) this.emit(Math.min(SAMPLES_IN_BLOCK, samples - this.firstSample));
  }

  private emit(samples: number): void {
    const { rises, block } = this;
    let { height } = this;
    for (let n = 0; n < samples; n++) {
      height = height * LEAK + rises[n];
      block.setInt16(n * SAMPLE_BYTES, height, true);
    }
    // Left to decay for ever, it would become a denormal number, which is slow.
    this.height = Math.abs(height) < 1e-3 ? 0 : height;
    rises.copyWithin(0, samples).fill(0, rises.length - samples);
    this.firstSample += samples;
    this.write(new Uint8Array(block.buffer, 0, samples * SAMPLE_BYTES));
  }
}
