// The raw samples of a sigrok session, and the `metadata` file that says what they mean.

import { InputError } from '../../errors.ts';
import { ChannelTrace, MOST_CHANNELS } from './channel-trace.ts';
import { parseSampleRate } from './sigrok-text.ts';

export class SigrokSamples {
  readonly trace: ChannelTrace;
  /** Each channel's bit within a sample. Channels that were switched off leave gaps. */
  private readonly bits: readonly number[];
  /** The latest sample, lowest byte first. It starts with what no byte can be, so that the first is a change. */
  private readonly sample: Int16Array;
  private bytesRead = 0;
  private hasChanged = false;

  constructor(file: string, metadata: string) {
    const settings = new Map(
      [...metadata.matchAll(/^([\w ]+)=(.*)$/gm)].map(([, key, value]) => [key.trim(), value.trim()]),
    );
    const channels = [...settings].filter(([key]) => /^probe[1-9]\d*$/.test(key));
    if (channels.length === 0) throw new InputError(`${file} has no logic channels; capture DIN, CLK and CS as logic`);
    this.bits = channels.map(([key]) => Number(key.slice('probe'.length)) - 1);
    const size = Number(settings.get('unitsize'));
    if (!Number.isInteger(size) || size > MOST_CHANNELS / 8 || this.bits.some((bit) => bit >= 8 * size)) {
      throw new InputError(`${file} has a unitsize that does not fit its channels; save it again from PulseView`);
    }
    this.sample = new Int16Array(size).fill(-1);
    const rate = parseSampleRate(settings.get('samplerate'));
    const names = channels.map(([, name]) => name);
    this.trace = new ChannelTrace(file, names, rate && 1e9 / rate);
  }

  /** A sample may be split between two calls. */
  write(bytes: Uint8Array): void {
    const { sample } = this;
    let place = this.bytesRead % sample.length;
    let { hasChanged } = this;
    for (let at = 0; at < bytes.length; at++) {
      if (bytes[at] !== sample[place]) {
        sample[place] = bytes[at];
        hasChanged = true;
      }
      if (++place < sample.length) continue;
      place = 0;
      if (hasChanged) this.takeSample((this.bytesRead + at + 1) / sample.length - 1);
      hasChanged = false;
    }
    this.hasChanged = hasChanged;
    this.bytesRead += bytes.length;
  }

  /** The last sample lasts for one period, like the others. */
  end(): void {
    if (this.bytesRead < this.sample.length)
      throw new InputError(`${this.trace.file} has no samples; capture again, then save`);
    this.trace.step(Math.floor(this.bytesRead / this.sample.length));
  }

  private takeSample(number: number): void {
    const { bits, sample, trace } = this;
    if (trace.isStopped) return;
    for (let n = 0; n < bits.length; n++) trace.setLevel(n, (sample[bits[n] >> 3] >> (bits[n] & 7)) & 1);
    trace.step(number);
  }
}
