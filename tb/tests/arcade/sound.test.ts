import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WavSampler } from '../../../model/formats/wav.ts';
import { cli, scratch } from '../support/cli.ts';
import { amplitudeAt, beatOf, noteOf, readWav, tuneOf } from './listen.ts';

const RUN = ['run', '-', '--chip', 'arcade', '--wav'];

async function record(lines, ...options) {
  const { bytes, stderr } = await cli([...RUN, '-', ...options], { input: lines.join('\n') });
  expect(stderr).toBe('');
  return readWav(bytes);
}

const isSilent = (samples) => samples.length > 0 && samples.every((sample) => sample === 0);

/** Keeps a snake that started at 1 s going round a square. */
const circling = (moves) =>
  Array.from({ length: moves }, (_, n) => `${1100 + 250 * n}ms tap ${['down', 'left', 'up', 'right'][n % 4]}`);

test('the background loop is in tune, and comes round after eight seconds', async () => {
  const wav = await record(['1s tap start', ...circling(36)]);
  expect(isSilent(wav.between(0, 0.999))).toBe(true);
  expect(Array.from({ length: 9 }, (_, bar) => tuneOf(wav, 1 + bar, 8))).toEqual([
    'A3 - E4 A3 - C4 E4 -',
    'A3 - E4 A3 G4 - E4 -',
    'F3 - C4 F3 - A3 C4 -',
    'G3 - D4 G3 F4 - D4 -',
    'A3 - E4 A3 - C4 E4 -',
    'A4 - G4 E4 - D4 C4 -',
    'F3 - A3 C4 F4 - E4 D4',
    'E3 - B3 - E4 D4 B3 -',
    'A3 - E4 A3 - C4 E4 -',
  ]);
});

test('a pause holds the loop, and down there turns it off', async () => {
  const wav = await record([
    '1s tap start',
    '1.51s tap start',
    '2.01s tap start',
    '2.51s tap start',
    '2.6s tap down',
    '2.7s tap start',
  ]);
  expect(tuneOf(wav, 1, 12)).toBe('A3 - E4 A3 - - - - - C4 E4 -');
  expect(isSilent(wav.between(2.6, 3.7))).toBe(true);
});

test('with the music off, the game-over tune still plays, and SELECT stops it', async () => {
  // The snake meets the wall on its twelfth move, three seconds after the start.
  const script = ['0.5s tap down', '1s tap start'];
  const beat = beatOf(4e7, 1e7);
  const wav = await record([...script, '7s end']);
  expect(isSilent(wav.between(0, 3.999))).toBe(true);
  expect(tuneOf(wav, beat, 18)).toBe('E5 E5 C5 - A4 - F4 F4 E4 D4 C4 B3 A3 A3 A3 - - -');
  expect(tuneOf(await record([...script, '4.19s tap select', '5s end']), beat, 8)).toBe('E5 E5 - - - - - -');
});

test('a bite is two rising notes, at once', async () => {
  const pins = join(scratch(), 'pins');
  const wav = await record(['0.5s tap down', '0.6s tap start', '5s end'], '--autopilot', '--pins', pins);
  const bite = Number(/^(\d+) 1. 00$/m.exec(readFileSync(pins, 'utf8'))[1]);
  const [now, beat] = [bite / 1e7, beatOf(bite, 6e6)];
  expect(isSilent(wav.between(0, now - 0.001))).toBe(true);
  expect(isSilent(wav.between(now, now + 0.001))).toBe(false);
  const notes = [1, 2, 3].map((n) => noteOf(wav.between(beat + n / 16 + 0.01, beat + (n + 1) / 16)));
  expect(notes).toEqual(['G5', 'C6', '-']);
});

test('a square wave keeps its overtones, with no false ones and no offset', () => {
  const blocks = [];
  const sampler = new WavSampler((bytes) => blocks.push(bytes.slice()));
  for (let edge = 0; edge * 4780 < 2e7; edge++) sampler.drive(edge * 4780, 1 - (edge % 2));
  sampler.close(2e7);
  const second = new Int16Array(Uint8Array.from(Buffer.concat(blocks)).buffer).subarray(22_050, 66_150);
  const hertz = 1e7 / 9560;
  const relative = (frequency) => amplitudeAt(second, frequency) / amplitudeAt(second, hertz);
  for (const overtone of [3, 5, 13]) expect(overtone * relative(overtone * hertz)).toBeCloseTo(1, 2);
  // Plain sampling would fold these down, each at over 2% of the fundamental.
  for (const overtone of [23, 31, 41]) expect(relative(44_100 - overtone * hertz)).toBeLessThan(1e-4);
  expect(relative(0)).toBeLessThan(1e-3);
});

test.for([
  ['0', 0],
  ['1ms', 44],
  ['1.5s', 66_150],
])('a run until %s has %i samples, the same in a file as on standard output', async ([until, length]) => {
  const file = join(scratch(), 'sound.wav');
  await cli([...RUN, file, '--until', until], { input: '0 tap start' });
  const { samples } = await record(['0 tap start'], '--until', until, '--no-skip');
  expect(samples).toHaveLength(length);
  expect(readWav(readFileSync(file)).samples).toEqual(samples);
});

test.for([
  [['--chip', 'silicon'], '--wav: the silicon chip has no speaker; use --chip arcade'],
  [['--until', '50000s'], '--wav: a WAV file holds at most 13 hours; stop sooner with --until'],
])('%s is refused, and no file is left', async ([options, message]) => {
  const file = join(scratch(), 'sound.wav');
  const { status, stderr } = await cli([...RUN, file, ...options]);
  expect([status, existsSync(file)]).toEqual([2, false]);
  expect(stderr).toContain(message);
});

test('a file has the true length when the autopilot ends the run early', async () => {
  const file = join(scratch(), 'sound.wav');
  const { stdout } = await cli(['run', '--chip', 'arcade', '--autopilot', '--json', '--wav', file]);
  expect(readWav(readFileSync(file)).samples).toHaveLength(Math.round(44_100 * JSON.parse(stdout).seconds));
});
