import type { Recorder } from './recorder.ts';

export const waveform: Recorder = { options: [], attach: async () => undefined };
