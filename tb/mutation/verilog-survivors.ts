// The faults in the Verilog that `compare` cannot find, each with the reason why it cannot reach a pin.
// They are those that samples have met so far, so a run of every fault will ask for more.

const FOUR_STEPS = 'In three bits, it takes four steps from 0 to 4 either way.';
const LOADED_IN_WAIT = 'WAIT loads it before any bit is sent.';
const HIGH_BYTE_FIRST = 'The first word of a row takes the high byte of pixels, which is cleared before the next.';
const CLEARED_BEFORE_SCAN = 'The silicon build draws only after CHECK or ADVANCE, and both clear it.';

export const CANNOT_REACH_A_PIN: ReadonlyMap<string, string> = new Map([
  ["silicon game_core SETUP_LOAD: end else delay <= delay [+ → -] 3'd1;", FOUR_STEPS],
  ["silicon game_core LATCH: end else delay <= delay [+ → -] 3'd1;", FOUR_STEPS],
  ["silicon spi_driver: shift     <= [16'd0 → 16'd1];", LOADED_IN_WAIT],
  ["datasheet spi_driver: [shift     <= 16'd0 → ];", LOADED_IN_WAIT],
  ["datasheet spi_driver: [bits_left <= 5'd16 → ];", LOADED_IN_WAIT],
  ["silicon game_core: [word      <= 16'd0 → ];", 'SETUP_LOAD writes word before valid first rises.'],
  [
    "datasheet game_core SEND: [valid <= 1'b0 → ];",
    'valid is 0 already: a refresh ends after a LATCH, which clears it.',
  ],
  ["datasheet game_core LATCH: pixels <= [16'd0 → 16'd1];", HIGH_BYTE_FIRST],
  ["arcade turn_queue: upcoming <= [EAST → (EAST ^ 1'b1)];", 'CLEAR sets upcoming before the first move.'],
  ["silicon game_core: row       <= [4'd0 → 4'd1];", CLEARED_BEFORE_SCAN],
  ["silicon game_core: column    <= [4'd0 → 4'd1];", CLEARED_BEFORE_SCAN],
  [
    "datasheet game_core: [column    <= 4'd0 → ];",
    'Only the first scan starts late. It is for an empty half row, and its word has to wait for the set-up anyway.',
  ],
  ["datasheet game_core ADVANCE: if (!E7_KEEPS_OLD_PIXELS) pixels <= [16'd0 → 16'd1];", HIGH_BYTE_FIRST],
  ["datasheet game_core POP: [pixels <= 16'd0 → ];", 'ADVANCE, the only way into POP, has just done the same.'],
  [
    "arcade digit_font: digit == 4'd9 ? 15'b111_101_111_001_111 : [15'd0 → 15'd1];",
    'No digit above 9 is drawn: ten tens are drawn as a 1 and a 0.',
  ],
  [
    "arcade display: for (n = 0; n < 16; n = n + 1) [shown[n] <= 16'd0 → ];",
    'After a reset every row is copied and every digit is sent, whatever shown held.',
  ],
  [
    "arcade occupancy: for (n = 0; n < 16; n = n + 1) [rows[n] <= 16'd0 → ];",
    'The title does not draw the map, and CLEAR empties it before a game.',
  ],
  [
    "silicon food_lfsr: if (!rst_n) lfsr <= [8'hff → 8'hfe];",
    'The silicon build shifts bit 0 out on the first edge, and that bit is no tap.',
  ],
  [
    "silicon body_fifo: entry[[0 → 1]]     <= E9_NO_FIRST_TAIL ? 8'h00 : 8'h18;",
    'Entry 0 only ever holds a cell whose x + y is even. Before it is written, it is compared only with an odd one.',
  ],
  ["arcade debounce: if (!rst_n) counter <= [4'd0 → 4'd1];", 'Only the silicon build reads this counter.'],
  [
    "arcade turn_queue: deferred <= [4'd0 → 4'd1];",
    'No turn is taken at the title, and the first clock edge clears deferred.',
  ],
  [
    "arcade pacer: localparam [17:0] FAST_ENOUGH = [18'd99_999 → 18'd99998] >> TIMER_SHIFT;",
    'The period steps from 100,495 to 98,447, and so is never 99,999.',
  ],
]);
