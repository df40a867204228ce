// What the panel should show: row y of the present screen, with column 0 in the high bit. It has no registers.
// Text and icons stand on two lines, rows 1 to 5 and rows 10 to 14.

`default_nettype none

module screens (
    input  wire [ 2:0] screen,
    input  wire [ 5:0] frame,
    input  wire        hard,
    input  wire        music,
    input  wire [ 7:0] head,
    input  wire [ 7:0] food_a,
    input  wire [ 7:0] food_b,
    input  wire [ 7:0] score,
    input  wire [ 7:0] best,
    input  wire        new_best,

    input  wire [ 3:0] y,
    input  wire [15:0] occupied,
    output wire [15:0] pixels
);
  localparam [2:0] TITLE = 3'd0, PLAY = 3'd1, PAUSE = 3'd2, CRASH = 3'd3, BLAST = 3'd4, SCORE = 3'd5, WON = 3'd6;

  wire       lower = y[3];
  wire [2:0] slice = y[2:0] - (lower ? 3'd2 : 3'd1);
  wire       blink = frame[3:0] < 4'd10;

  wire [31:0] banner;
  wire [ 4:0] skull;
  wire [ 2:0] prompt;
  wire [ 3:0] quaver;
  wire [ 4:0] apple;
  wire [ 4:0] trophy;
  wire [ 1:0] one;
  wire [ 5:0] bars;
  wire [13:0] win;
  artwork artwork (
      .slice(slice), .banner(banner), .skull(skull), .prompt(prompt), .quaver(quaver),
      .apple(apple), .trophy(trophy), .one(one), .bars(bars), .win(win)
  );

  function [15:0] dot(input [7:0] place, input [3:0] row);
    dot = place[3:0] == row ? 16'h8000 >> place[7:4] : 16'd0;
  endfunction

  // TITLE: the banner goes round, a column every other beat, above the prompt and the two settings.
  wire [ 4:0] scroll = frame[5:1];
  wire [31:0] scrolled = banner << scroll | banner >> (5'd0 - scroll);
  wire [ 3:0] music_mark = music ? quaver : 4'd0;
  wire [15:0] menu = {hard ? skull : 5'd0, 2'd0, blink ? prompt : 3'd0, 2'd0, music_mark};
  wire [15:0] title = lower ? menu : scrolled[31:16];

  // PLAY: food is dark for one beat in four, which tells it from an obstacle.
  wire [15:0] play = frame[1:0] == 2'd3 ? occupied : occupied | dot(food_a, y) | dot(food_b, y);

  // PAUSE: the mark covers part of the half that the head is not in.
  wire        covered = lower != head[3] && slice != 3'd6;
  wire [15:0] pause = covered ? {play[15:12], 1'd0, bars, 1'd0, music_mark} : play;

  // CRASH: all but the head flashes.
  wire [15:0] crash = frame[1] ? occupied : dot(head, y);

  // BLAST: a diamond spreads from the head, two cells a beat, and leaves nothing behind.
  wire [ 3:0] head_y = head[3:0];
  wire [ 4:0] distance = {1'd0, y < head_y ? head_y - y : y - head_y};
  wire [ 4:0] radius = {frame[3:0], 1'd1};
  wire [ 4:0] reach = radius - distance;
  wire [15:0] centre = 16'h8000 >> head[7:4];
  wire [15:0] left_rim = centre << reach;
  wire [15:0] right_rim = centre >> reach;
  wire [15:0] burnt = left_rim - (right_rim == 16'd0 ? 16'd1 : right_rim);
  wire [15:0] blast = radius < distance ? occupied : occupied & ~burnt | left_rim | right_rim;

  // SCORE: this game's apples above the best, whose trophy blinks if it is new.
  wire [ 7:0] number = lower ? best : score;
  wire        hundred = number[7:4] == 4'd10;
  wire [ 2:0] tens;
  wire [ 2:0] units;
  digit_font tens_font (.digit(hundred ? 4'd0 : number[7:4]), .slice(slice), .pixels(tens));
  digit_font units_font (.digit(number[3:0]), .slice(slice), .pixels(units));
  wire [ 4:0] icon = lower ? (blink || !new_best ? trophy : 5'd0) : apple;
  wire [15:0] tally = {icon, 1'd0, hundred ? one : 2'd0, 1'd0, tens, 1'd0, units};

  // WON: two rows of chasing lights run between WIN and the best score.
  wire [ 1:0] chase = lower ? frame[1:0] : ~frame[1:0];
  wire [15:0] lights = 16'h1111 << chase;
  wire [15:0] won = y == 4'd7 || y == 4'd8 ? lights : lower ? tally : {1'd0, win, 1'd0};

  assign pixels =
      screen == TITLE ? title :
      screen == PLAY  ? play :
      screen == PAUSE ? pause :
      screen == CRASH ? crash :
      screen == BLAST ? blast :
      screen == SCORE ? tally :
      screen == WON   ? won : 16'd0;

  wire unused = &scrolled[15:0];
endmodule

`default_nettype wire
