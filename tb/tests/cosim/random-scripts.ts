import fc from 'fast-check';
import { formatScript } from '../../../model/index.ts';

/** Around the 8 cycles of one debouncer, the 104 of the other, and the 21,000 of a refresh. */
const gap = fc.oneof(fc.nat(12), fc.nat(130), fc.nat(3000), fc.nat(24_000));

/** Each is a list of `[gap, action, button]`. */
function gestures(buttons) {
  const key = fc.constantFrom(...buttons);
  const toggles = (button, gaps) => gaps.map((wait, n) => [wait, n % 2 ? 'release' : 'press', button]);
  const hold = fc.tuple(key, gap, gap).map(([button, ...gaps]) => toggles(button, gaps));
  const bounce = fc
    .tuple(key, gap, fc.array(fc.oneof(fc.nat(12), fc.nat(130)), { maxLength: 9 }))
    .map(([button, first, rest]) => toggles(button, [first, ...rest]));
  const chord = fc
    .tuple(gap, fc.uniqueArray(key, { minLength: 2 }), gap)
    .map(([before, keys, held]) => [
      ...keys.map((button, n) => [n ? 0 : before, 'press', button]),
      ...keys.map((button, n) => [n ? 0 : held, 'release', button]),
    ]);
  const reset = fc.tuple(gap, fc.nat(20)).map((gaps) => toggles('reset', gaps));
  return fc.oneof(
    { arbitrary: hold, weight: 4 },
    { arbitrary: bounce, weight: 2 },
    { arbitrary: chord, weight: 2 },
    reset,
  );
}

/** Scripts with bounce, chords and resets at any cycle. One that fails is shrunk, and shown as a .stim file. */
export function randomScripts(chip) {
  const buttons = chip.buttons.filter((button) => !/^(key|reset)/.test(button));
  const parts = fc.tuple(fc.nat(40_000), fc.array(gestures(buttons), { maxLength: 14, size: 'max' }), fc.nat(25_000));
  return parts.map(([start, played, after]) => {
    let cycle = start;
    const events = played.flat().map(([wait, action, button]) => {
      cycle += wait;
      return { cycle, action, button };
    });
    const script = { chip, events, end: cycle + after + 1 };
    const note = `\n# TIMER_SHIFT ${chip.parameters.TIMER_SHIFT}\n`;
    return { ...script, [fc.toStringMethod]: () => note + formatScript(script) };
  });
}
