// Measures a WAV, knowing nothing of how it was made.

import { expect } from 'vitest';

const NAMES = ['C', 'C#', 'D', 'D#', 'E', 'F', 'F#', 'G', 'G#', 'A', 'A#', 'B'];

export function readWav(bytes) {
  const tags = [0, 8, 12, 36].map((at) => bytes.toString('latin1', at, at + 4));
  expect(tags).toEqual(['RIFF', 'WAVE', 'fmt ', 'data']);
  expect([4, 16, 24, 28, 40].map((at) => bytes.readUInt32LE(at))).toEqual([
    bytes.length - 8,
    16,
    44_100,
    88_200,
    bytes.length - 44,
  ]);
  expect([20, 22, 32, 34].map((at) => bytes.readUInt16LE(at))).toEqual([1, 1, 2, 16]);
  const samples = new Int16Array(Uint8Array.from(bytes.subarray(44)).buffer);
  return { samples, between: (from, to) => samples.subarray(Math.round(from * 44_100), Math.round(to * 44_100)) };
}

/** The nearest note to the pitch of `samples`, which must be within 3 cents of it, or `-` if there is no pitch. */
export function noteOf(samples) {
  const rises = [];
  for (let n = 1; n < samples.length; n++) {
    if (samples[n - 1] < 0 && samples[n] >= 0) rises.push(n - samples[n] / (samples[n] - samples[n - 1]));
  }
  if (rises.length < 2) return '-';
  const hertz = (44_100 * (rises.length - 1)) / (rises.at(-1) - rises[0]);
  const key = 69 + 12 * Math.log2(hertz / 440);
  const nearest = Math.round(key);
  expect(Math.abs(key - nearest), `${hertz} Hz`).toBeLessThan(0.03);
  return `${NAMES[nearest % 12]}${Math.floor(nearest / 12) - 1}`;
}

/** The notes of a tune that has eight a second, and whose first beat began at `start` seconds. */
export function tuneOf(wav, start, notes) {
  const middle = (n) => wav.between(start + n / 8 + 0.075, start + n / 8 + 0.12);
  return Array.from({ length: notes }, (_, n) => noteOf(middle(n))).join(' ');
}

/** When the beat that `cycle` falls in began, in seconds, if START was pressed on cycle `started`. */
export function beatOf(cycle, started) {
  // A game's beats start a few microseconds after the press.
  return started / 1e7 + Math.floor((cycle - started - 30) / 625_000) / 16;
}

/** The amplitude at one frequency, through a Hann window. */
export function amplitudeAt(samples, hertz) {
  let [real, imaginary] = [0, 0];
  for (const [n, sample] of samples.entries()) {
    const windowed = sample * (1 - Math.cos((2 * Math.PI * n) / samples.length));
    real += windowed * Math.cos((2 * Math.PI * hertz * n) / 44_100);
    imaginary += windowed * Math.sin((2 * Math.PI * hertz * n) / 44_100);
  }
  return (2 * Math.hypot(real, imaginary)) / samples.length;
}
