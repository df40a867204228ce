// The whole game, with the pin names of the chip's datasheet. SW[0] is the reset, asynchronous and active low.
// Every output comes straight from a register.

`default_nettype none

module snake_top #(
    parameter [0:0] SILICON = 1'b0,
    parameter TIMER_SHIFT = 0
) (
    input  wire       CLOCK_10,
    input  wire [0:0] SW,
    input  wire [3:0] KEY,
    output wire       MAX_DIN,
    output wire       MAX_CLK,
    output wire       MAX_CS,
    output wire [3:0] HEX0,
    output wire [3:0] HEX1
);
  wire        clk = CLOCK_10;
  wire        rst_n = SW[0];

  wire        slow_clk;
  wire        set_timer;
  wire        game_tick;
  wire [ 3:0] keys;
  wire [ 1:0] wanted;
  wire [ 7:0] lfsr;
  wire        ate;

  wire        push;
  wire        pop;
  wire [ 7:0] head;
  wire [ 4:0] cursor;
  wire        full;
  wire [ 4:0] tail_ptr;
  wire [ 7:0] segment;
  wire        more;

  wire [15:0] word;
  wire        valid;
  wire        ready;

  clock_divider clock_divider (.clk(clk), .rst_n(rst_n), .slow_clk(slow_clk));

  game_timer #(.SILICON(SILICON), .TIMER_SHIFT(TIMER_SHIFT)) game_timer (
      .clk(clk), .rst_n(rst_n), .slow_clk(slow_clk), .set_timer(set_timer), .game_tick(game_tick)
  );

  debounce #(.SILICON(SILICON), .KEYS(4)) debounce (.clk(clk), .rst_n(rst_n), .pins(KEY), .keys(keys));

  steering steering (.clk(clk), .rst_n(rst_n), .keys(keys), .wanted(wanted));

  food_lfsr #(.SILICON(SILICON)) food_lfsr (.clk(clk), .rst_n(rst_n), .lfsr(lfsr));

  game_core #(.SILICON(SILICON)) game_core (
      .clk(clk), .rst_n(rst_n),
      .wanted(wanted), .game_tick(game_tick), .lfsr(lfsr), .set_timer(set_timer), .ate(ate),
      .push(push), .pop(pop), .head(head), .cursor(cursor),
      .full(full), .tail_ptr(tail_ptr), .segment(segment), .more(more),
      .word(word), .valid(valid), .ready(ready)
  );

  body_fifo #(.SILICON(SILICON)) body_fifo (
      .clk(clk), .rst_n(rst_n),
      .push(push), .pop(pop), .head(head), .cursor(cursor),
      .full(full), .tail_ptr(tail_ptr), .segment(segment), .more(more)
  );

  bcd_score #(.SILICON(SILICON)) bcd_score (
      .clk(clk), .rst_n(rst_n), .clear(1'b0), .ate(ate), .units(HEX0), .tens(HEX1)
  );

  spi_driver spi_driver (
      .clk(clk), .rst_n(rst_n), .slow_clk(slow_clk),
      .word(word), .valid(valid), .ready(ready),
      .MAX_DIN(MAX_DIN), .MAX_CLK(MAX_CLK), .MAX_CS(MAX_CS)
  );
endmodule

`default_nettype wire
