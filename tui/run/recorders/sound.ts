import type { Recorder } from './recorder.ts';

export const sound: Recorder = { options: [], attach: async () => undefined };
