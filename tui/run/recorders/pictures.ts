import type { Recorder } from './recorder.ts';

export const pictures: Recorder = { options: [], attach: async () => undefined };
