// Chooses the note to play. A tune has a note for every two beats, an eighth of a second.
// An effect starts at once and drowns the background loop, which keeps its place in time underneath.

`default_nettype none

module jukebox (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       beat,
    input  wire       clear,
    input  wire       hush,
    input  wire       looping,
    input  wire       ate,
    input  wire       lost,
    input  wire       won,
    output reg  [3:0] note
);
  // __ is a rest.
  localparam [3:0]
      __ = 4'd0, E3 = 4'd1, F3 = 4'd2,  G3 = 4'd3,  A3 = 4'd4,  B3 = 4'd5,  C4 = 4'd6,  D4 = 4'd7,
      E4 = 4'd8, F4 = 4'd9, G4 = 4'd10, A4 = 4'd11, C5 = 4'd12, E5 = 4'd13, G5 = 4'd14, C6 = 4'd15;

  // A tune's first note is in its highest bits, so note n is at ~n.
  localparam [255:0] LOOP = {
      A3, __, E4, A3, __, C4, E4, __,
      A3, __, E4, A3, G4, __, E4, __,
      F3, __, C4, F3, __, A3, C4, __,
      G3, __, D4, G3, F4, __, D4, __,
      A3, __, E4, A3, __, C4, E4, __,
      A4, __, G4, E4, __, D4, C4, __,
      F3, __, A3, C4, F4, __, E4, D4,
      E3, __, B3, __, E4, D4, B3, __
  };
  localparam [63:0] DIRGE_TUNE = {E5, E5, C5, __, A4, __, F4, F4, E4, D4, C4, B3, A3, A3, A3, __};
  localparam [63:0] FANFARE_TUNE = {C4, E4, G4, C5, __, G4, C5, E5, __, C5, E5, G5, C6, C6, C6, __};

  localparam [1:0] NONE = 2'd0, BITE = 2'd1, DIRGE = 2'd2, FANFARE = 2'd3;

  reg [1:0] effect;
  reg [4:0] effect_beat;
  reg [6:0] loop_beat;

  wire effect_ends = effect == BITE ? effect_beat == 5'd2 : effect_beat == 5'd31;

  task cue(input [1:0] next);
    begin
      effect <= next;
      effect_beat <= 5'd0;
    end
  endtask

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      note        <= __;
      effect      <= NONE;
      effect_beat <= 5'd0;
      loop_beat   <= 7'd0;
    end else begin
      if (clear || hush) cue(NONE);
      else if (won) cue(FANFARE);
      else if (lost) cue(DIRGE);
      else if (ate) cue(BITE);
      else if (beat && effect != NONE) begin
        if (effect_ends) cue(NONE);
        else effect_beat <= effect_beat + 5'd1;
      end

      if (clear) loop_beat <= 7'd0;
      else if (beat && looping) loop_beat <= loop_beat + 7'd1;

      case (effect)
        NONE:    note <= looping ? LOOP[{~loop_beat[6:1], 2'd0}+:4] : __;
        BITE:    note <= effect_beat[1] ? C6 : G5;
        DIRGE:   note <= DIRGE_TUNE[{~effect_beat[4:1], 2'd0}+:4];
        default: note <= FANFARE_TUNE[{~effect_beat[4:1], 2'd0}+:4];
      endcase
    end
endmodule

`default_nettype wire
