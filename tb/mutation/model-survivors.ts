// The faults that no test can catch, each with the reason why it cannot reach a pin.

const COLUMN_IS_ZERO = 'column is 0 already: only SCAN moves it, and a scan ends as it wraps from 15 to 0.';

export const CANNOT_REACH_A_PIN: ReadonlyMap<string, string> = new Map([
  [
    "game_core: const y = m.wire('y', row.[add → sub](concat(quadrant.bit(1), constant(3, 0))));",
    'In four bits, adding 8 and subtracting 8 are the same.',
  ],
  ['game_core CHECK: [column.set → void](0);', COLUMN_IS_ZERO],
  ['game_core ADVANCE: [column.set → void](0);', COLUMN_IS_ZERO],
  ['game_core SEND: [column.set → void](0);', COLUMN_IS_ZERO],
  ['game_core LATCH: [column.set → void](0);', COLUMN_IS_ZERO],
  ['game_core SEND: [valid.set → void](0);', 'valid is 0 already: a refresh ends after a LATCH, which clears it.'],
  ['game_core LATCH: [cursor.set → void](first);', 'SEND, the only way into LATCH, has just done the same.'],
  [
    "game_timer: const shorten = m.wire('shorten', E2_PERIOD_WRAPS ? set_timer : set_timer.and(period.[ge → gt](STEP)));",
    'period never equals the step: it starts at 499,999, which is not a multiple of 16,384.',
  ],
]);
