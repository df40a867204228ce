// The rules of the game. In the first seven states, the screens, it rests and acts only on events.
// The others start a game or make a move. Up to SPAWN, a move takes three cycles at most, however long the snake.
// A cell is {x, y}, four bits each.

`default_nettype none

module arcade_core (
    input  wire       clk,
    input  wire       rst_n,

    // To and from event_latch
    output wire       resting,
    input  wire       select_key,
    input  wire       start_key,
    input  wire       down_key,
    input  wire       up_key,
    input  wire       next_move,
    input  wire       next_frame,

    // What is going on, for every other module
    output wire [2:0] screen,
    output reg  [5:0] frame,  // beats since the screen began; in CLEAR, the row
    output reg        hard,
    output reg        music,
    output wire       playing,
    output wire       clear,
    output wire       hatched,
    output wire       step,
    output wire       moved,
    output wire       ate,
    output wire       lost,
    output wire       won,

    // To and from body_ring
    output wire       push,
    output wire       pop,
    input  wire [7:0] head,
    input  wire [7:0] tail,
    input  wire [7:0] ahead,
    input  wire       at_wall,

    // To and from occupancy
    output wire [7:0] probe,
    output wire       fill,
    input  wire       taken,

    // From spawner and scoreboard
    input  wire       food_ahead,
    input  wire       spawning,
    input  wire [7:0] spot,
    input  wire       builds,
    input  wire [7:0] score
);
  localparam [7:0] FIRST_HEAD = 8'h48;
  localparam [7:0] WINNING_SCORE = 8'ha0;

  localparam [3:0]
      TITLE   = 4'd0,
      PLAY    = 4'd1,
      PAUSE   = 4'd2,
      CRASH   = 4'd3,
      BLAST   = 4'd4,
      SCORE   = 4'd5,
      WON     = 4'd6,
      CLEAR   = 4'd7,
      HATCH   = 4'd8,
      CHECK   = 4'd9,
      RETRACT = 4'd10,
      ADVANCE = 4'd11,
      SPAWN   = 4'd12;

  reg [3:0] state;

  assign resting = state <= WON;
  assign screen = state[2:0];
  assign playing = state == PLAY || !resting;
  assign clear = state == CLEAR;
  assign hatched = state == HATCH && head == FIRST_HEAD;
  assign step = state == PLAY && next_move && !start_key;
  assign moved = state == ADVANCE;
  assign ate = moved && food_ahead;
  // No food lies under the tail, so the tail always leaves a cell that the head is about to enter.
  assign lost = state == CHECK && (at_wall || taken && ahead != tail);
  assign won = state == SPAWN && !spawning && score == WINNING_SCORE;

  assign push = moved || state == HATCH && !hatched;
  assign pop = state == RETRACT;
  assign fill = moved || state == HATCH || builds;
  assign probe =
      spawning       ? spot :
      clear          ? {4'd0, frame[3:0]} :
      state == HATCH ? head :
      pop            ? tail :
                       ahead;

  task enter(input [3:0] next);
    begin
      state <= next;
      frame <= 6'd0;
    end
  endtask

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      frame <= 6'd0;
      hard  <= 1'b0;
      music <= 1'b1;
      state <= TITLE;
    end else begin
      if (next_frame) frame <= frame + 6'd1;

      case (state)
        TITLE: begin
          if (up_key) hard <= !hard;
          if (down_key) music <= !music;
          if (start_key) enter(CLEAR);
        end

        PLAY:
          if (start_key) enter(PAUSE);
          else if (step) state <= CHECK;

        PAUSE: begin
          if (down_key) music <= !music;
          if (start_key) enter(PLAY);
        end

        CRASH:
          if (next_frame && frame == 6'd7) enter(BLAST);

        BLAST:
          if (next_frame && frame == 6'd15) enter(SCORE);

        SCORE:
          if (start_key) enter(CLEAR);

        WON:
          if (start_key) enter(CLEAR);

        CLEAR:
          if (frame == 6'd15) enter(HATCH);
          else frame <= frame + 6'd1;

        // The snake crawls out of its nest, a cell on each cycle, until it is three long.
        HATCH:
          if (hatched) state <= SPAWN;

        CHECK:
          if (lost) enter(CRASH);
          else if (food_ahead) state <= ADVANCE;
          else state <= RETRACT;

        RETRACT:
          state <= ADVANCE;

        ADVANCE:
          state <= SPAWN;

        SPAWN:
          if (won) enter(WON);
          else if (!spawning) state <= PLAY;

        default: ;
      endcase

      if (select_key) enter(TITLE);
    end
endmodule

`default_nettype wire
