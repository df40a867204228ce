// A speaker on the chip's pin. It replays the pin's edges a moment late, and knows nothing of notes or tunes.

import { CLOCK_HZ } from '../../../model/board/clock.ts';
import type { Sound } from '../../../model/session/protocol.ts';
import type { BoardClient } from '../app/board-client.ts';
import { isMuted } from '../app/setting.ts';

/** Edges arrive in batches, after they have happened, so they are played this many seconds behind. */
const DELAY = 0.08;
const LONGEST_DELAY = 0.3;
const VOLUME = 0.12;

export function mountSpeaker(board: BoardClient): void {
  const speaker = new Speaker();
  isMuted.follow((muted) => board.want('listen', !muted));
  board.on('sound', (sound) => speaker.play(sound));
  for (const gesture of ['keydown', 'pointerup']) addEventListener(gesture, () => speaker.wake());
}

class Speaker {
  private audio: { context: AudioContext; pin: AudioParam } | undefined;
  /** The audio time of cycle 0. */
  private origin = Number.NEGATIVE_INFINITY;

  /** Browsers allow sound only after a key or a touch, so this is called on each of those. */
  wake(): void {
    if (!this.audio) {
      const context = new AudioContext();
      const source = new ConstantSourceNode(context, { offset: 0 });
      source
        // As a real speaker does, it passes neither a steady level nor the sharpest corners.
        .connect(new BiquadFilterNode(context, { type: 'highpass', frequency: 40 }))
        .connect(new BiquadFilterNode(context, { type: 'lowpass', frequency: 4000 }))
        .connect(new GainNode(context, { gain: VOLUME }))
        .connect(context.destination);
      source.start();
      this.audio = { context, pin: source.offset };
    }
    void this.audio.context.resume();
  }

  play({ level, edges }: Sound): void {
    if (this.audio?.context.state !== 'running') return;
    const { context, pin } = this.audio;
    const lead = this.origin + edges[0] / CLOCK_HZ - context.currentTime;
    if (lead < 0 || lead > LONGEST_DELAY) {
      pin.cancelScheduledValues(context.currentTime);
      this.origin = context.currentTime + DELAY - edges[0] / CLOCK_HZ;
    }
    for (const [n, cycle] of edges.entries()) pin.setValueAtTime(level ^ (n & 1), this.origin + cycle / CLOCK_HZ);
  }
}
