import { pictures } from './pictures.ts';
import type { Recorder } from './recorder.ts';
import { recordings } from './recordings.ts';
import { sound } from './sound.ts';
import { waveform } from './waveform.ts';

export const RECORDERS: readonly Recorder[] = [recordings, waveform, pictures, sound];
