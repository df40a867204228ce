// Puts the two foods, and hard mode's obstacles, on free cells. It tries one cell, spot, on each cycle.
// The first try is random and the next ones are an odd stride apart, so no cell comes twice; as at most 175 of
// the 256 are ever ruled out, a search always ends.

`default_nettype none

module spawner (
    input  wire       clk,
    input  wire       rst_n,

    input  wire       beat,
    input  wire       hatched,
    input  wire       moved,
    input  wire       hard,
    input  wire [7:0] score,
    input  wire [7:0] head,
    input  wire [7:0] ahead,
    output reg  [7:0] food_a,
    output reg  [7:0] food_b,
    output wire       food_ahead,
    output wire       spawning,

    // To and from occupancy, by way of arcade_core
    output reg  [7:0] spot,
    input  wire       taken,
    output wire       builds
);
  localparam [7:0] STRIDE = 8'h6b;

  reg [15:0] lfsr;
  reg [ 2:0] wanted;  // still to be placed, low bit first: food_a, food_b, an obstacle
  reg [ 6:0] hunger;  // moves since the last apple

  // Eight steps at once of x^16 + x^14 + x^13 + x^11 + 1, so that no two draws share a bit.
  wire [7:0] random = lfsr[15:8] ^ lfsr[13:6] ^ lfsr[12:5] ^ lfsr[10:3];

  // Obstacles can wall food in, so in hard mode it goes elsewhere after 128 moves without an apple.
  wire spoils = hard && hunger == 7'd127 && !food_ahead;
  // The score is still that of before the bite: this is apple 2, 4, … 80.
  wire earns_obstacle = hard && food_ahead && score[0] && score < 8'h80;

  // An obstacle keeps out of the head's row and column, so it is not ahead even after a turn.
  wire for_obstacle = wanted == 3'b100;
  wire in_line = spot[7:4] == head[7:4] || spot[3:0] == head[3:0];
  wire ruled_out = taken || spot == food_a || spot == food_b || for_obstacle && in_line;

  assign food_ahead = ahead == food_a || ahead == food_b;
  assign spawning = wanted != 3'd0;
  assign builds = for_obstacle && !ruled_out;

  task draw;
    begin
      spot <= random;
      lfsr <= {lfsr[7:0], random};
    end
  endtask

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      food_a <= 8'd0;
      food_b <= 8'd0;
      spot   <= 8'd0;
      lfsr   <= 16'hace1;
      wanted <= 3'd0;
      hunger <= 7'd0;
    end else if (hatched) begin
      wanted <= 3'b011;
      hunger <= 7'd0;
      draw;
    end else if (moved) begin
      wanted <= {earns_obstacle, ahead == food_b || spoils, ahead == food_a || spoils};
      if (food_ahead) hunger <= 7'd0;
      else hunger <= hunger + 7'd1;
      draw;
    end else if (spawning) begin
      if (ruled_out) spot <= spot + STRIDE;
      else begin
        if (wanted[0]) food_a <= spot;
        else if (wanted[1]) food_b <= spot;
        wanted <= wanted & (wanted - 3'd1);
        draw;
      end
    end
    // Drawing on every beat makes a game depend on when START was pressed.
    else if (beat) draw;
endmodule

`default_nettype wire
