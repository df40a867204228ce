// The arcade chip, on the Tiny Tapeout shuttle's standard ports. Its pins are those of tt_um_snake, and also
// START on ui_in[4] and SELECT on ui_in[5], both active low, and a speaker on uo_out[3].
// Every output comes straight from a register. ena, uio_in and ui_in[7:6] are unused.

`default_nettype none

module tt_um_snake_arcade #(
    // Halves every time this many times, up to 11, to shorten a simulation. The real chip has 0.
    parameter TIMER_SHIFT = 0,
    // 1 draws for a panel of FC-16 modules, on which the picture would otherwise be mirrored.
    parameter FC16 = 0
) (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       ena,
    input  wire [7:0] ui_in,
    input  wire [7:0] uio_in,
    output wire [7:0] uo_out,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe
);
  wire        slow_clk, beat, tick;
  wire [ 5:0] keys, pressed, events;

  wire        resting, hard, music, playing, clear, hatched, step, moved, ate, lost, won;
  wire [ 2:0] screen;
  wire [ 5:0] frame;

  wire        push, pop, at_wall, fill, taken, food_ahead, spawning, builds, new_best;
  wire [ 1:0] heading;
  wire [ 7:0] head, tail, ahead, probe, spot, food_a, food_b, score, best;

  wire        reading, valid, ready, MAX_DIN, MAX_CLK, MAX_CS, SPEAKER;
  wire [ 3:0] y, note;
  wire [15:0] occupied, pixels, word;

  // Time and keys
  clock_divider clock_divider (.clk(clk), .rst_n(rst_n), .slow_clk(slow_clk));

  pacer #(.TIMER_SHIFT(TIMER_SHIFT)) pacer (
      .clk(clk), .rst_n(rst_n),
      .slow_clk(slow_clk), .clear(clear), .playing(playing), .ate(ate), .beat(beat), .tick(tick)
  );

  debounce #(.SILICON(1'b0), .KEYS(6)) debounce (.clk(clk), .rst_n(rst_n), .pins(ui_in[5:0]), .keys(keys));

  key_presses #(.TIMER_SHIFT(TIMER_SHIFT)) key_presses (
      .clk(clk), .rst_n(rst_n), .slow_clk(slow_clk), .keys(keys), .pressed(pressed)
  );

  event_latch event_latch (
      .clk(clk), .rst_n(rst_n),
      .raised({pressed[5:2], tick, beat}), .resting(resting), .reading(reading), .events(events)
  );

  turn_queue turn_queue (
      .clk(clk), .rst_n(rst_n),
      .clear(clear), .playing(playing), .arrows(pressed[3:0]), .step(step), .heading(heading)
  );

  // The game
  arcade_core game_core (
      .clk(clk), .rst_n(rst_n),
      .resting(resting), .select_key(events[5]), .start_key(events[4]), .down_key(events[3]),
      .up_key(events[2]), .next_move(events[1]), .next_frame(events[0]),
      .screen(screen), .frame(frame), .hard(hard), .music(music), .playing(playing), .clear(clear),
      .hatched(hatched), .step(step), .moved(moved), .ate(ate), .lost(lost), .won(won),
      .push(push), .pop(pop), .head(head), .tail(tail), .ahead(ahead), .at_wall(at_wall),
      .probe(probe), .fill(fill), .taken(taken),
      .food_ahead(food_ahead), .spawning(spawning), .spot(spot), .builds(builds), .score(score)
  );

  body_ring body_ring (
      .clk(clk), .rst_n(rst_n), .clear(clear), .push(push), .pop(pop), .heading(heading),
      .head(head), .tail(tail), .ahead(ahead), .at_wall(at_wall)
  );

  occupancy occupancy (
      .clk(clk), .rst_n(rst_n), .probe(probe), .clear(clear), .fill(fill), .erase(pop), .taken(taken),
      .y(y), .occupied(occupied)
  );

  spawner spawner (
      .clk(clk), .rst_n(rst_n),
      .beat(beat), .hatched(hatched), .moved(moved), .hard(hard), .score(score), .head(head), .ahead(ahead),
      .food_a(food_a), .food_b(food_b), .food_ahead(food_ahead), .spawning(spawning),
      .spot(spot), .taken(taken), .builds(builds)
  );

  scoreboard scoreboard (
      .clk(clk), .rst_n(rst_n), .clear(clear), .ate(ate), .score(score), .best(best), .new_best(new_best)
  );

  // The picture
  screens screens (
      .screen(screen), .frame(frame), .hard(hard), .music(music), .head(head), .food_a(food_a), .food_b(food_b),
      .score(score), .best(best), .new_best(new_best), .y(y), .occupied(occupied), .pixels(pixels)
  );

  display #(.FC16(FC16 != 0)) display (
      .clk(clk), .rst_n(rst_n), .changed(events != 6'd0), .resting(resting), .reading(reading),
      .y(y), .pixels(pixels), .word(word), .valid(valid), .ready(ready)
  );

  spi_driver spi_driver (
      .clk(clk), .rst_n(rst_n), .slow_clk(slow_clk), .word(word), .valid(valid), .ready(ready),
      .MAX_DIN(MAX_DIN), .MAX_CLK(MAX_CLK), .MAX_CS(MAX_CS)
  );

  // The sound
  jukebox jukebox (
      .clk(clk), .rst_n(rst_n), .beat(beat), .clear(clear), .hush(events[5]), .looping(playing && music),
      .ate(ate), .lost(lost), .won(won), .note(note)
  );

  tone #(.TIMER_SHIFT(TIMER_SHIFT)) tone (
      .clk(clk), .rst_n(rst_n), .slow_clk(slow_clk), .note(note), .SPEAKER(SPEAKER)
  );

  assign uo_out = {score[3:0], SPEAKER, MAX_CS, MAX_CLK, MAX_DIN};
  assign uio_out = {4'd0, score[7:4]};
  assign uio_oe = 8'h0f;

  wire unused = &{ena, uio_in, ui_in[7:6]};
endmodule

`default_nettype wire
