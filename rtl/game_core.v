// The game: one state machine that sets up the display, moves the snake and draws it.
// A turn or a game_tick starts a move from IDLE. The refresh that follows sends 8 rows of 4 words and takes
// 21,000 to 24,400 cycles; there is no frame buffer, so SCAN walks the whole body again for every word.
// A cell is {x, y}, four bits each.

`default_nettype none

module game_core #(
    parameter [0:0] SILICON = 1'b0
) (
    input  wire        clk,
    input  wire        rst_n,

    input  wire [ 1:0] wanted,
    input  wire        game_tick,
    input  wire [ 7:0] lfsr,
    output wire        set_timer,
    output reg         ate,

    // To and from body_fifo
    output reg         push,
    output reg         pop,
    output reg  [ 7:0] head,
    output reg  [ 4:0] cursor,
    input  wire        full,
    input  wire [ 4:0] tail_ptr,
    input  wire [ 7:0] segment,
    input  wire        more,

    // To and from spi_driver
    output reg  [15:0] word,
    output reg         valid,
    input  wire        ready
);
  localparam E2_SPEEDS_UP_WHEN_FULL = SILICON;
  localparam E3_REFUSES_REVERSAL = SILICON;
  localparam E5_STICKS_WHEN_FULL = SILICON;
  localparam E6_MOVES_WHEN_OVER = SILICON;
  localparam E7_KEEPS_OLD_PIXELS = SILICON;
  localparam E9_NO_FIRST_PICTURE = SILICON;

  localparam [1:0] NORTH = 2'd0, SOUTH = 2'd1, WEST = 2'd2, EAST = 2'd3;
  localparam [3:0]
      SETUP_LOAD = 4'd0,
      SETUP_SEND = 4'd1,
      IDLE       = 4'd2,
      CHECK      = 4'd3,
      PUSH       = 4'd4,
      ADVANCE    = 4'd5,
      POP        = 4'd6,
      SCAN       = 4'd7,
      SEND       = 4'd8,
      LATCH      = 4'd9,
      OVER       = 4'd10;

  reg [ 3:0] state;
  reg [ 1:0] heading;
  reg [ 7:0] food;
  reg        game_over;
  reg [ 4:0] first;     // the FIFO entry of the last body cell
  reg [ 3:0] row;
  reg [ 3:0] column;
  reg [ 1:0] quadrant;  // counts 2, 3, 0, 1: the farthest module's word goes first
  reg [15:0] pixels;
  reg [ 2:0] delay;

  wire [3:0] head_x = head[7:4];
  wire [3:0] head_y = head[3:0];
  wire [7:0] ahead =
      heading == NORTH ? {head_x, head_y - 4'd1} :
      heading == SOUTH ? {head_x, head_y + 4'd1} :
      heading == WEST  ? {head_x - 4'd1, head_y} :
                         {head_x + 4'd1, head_y};
  wire at_wall =
      heading == NORTH ? head_y == 4'd0 :
      heading == SOUTH ? head_y == 4'd15 :
      heading == WEST  ? head_x == 4'd0 :
                         head_x == 4'd15;

  wire turning = wanted != heading;
  wire reversing = wanted == (heading ^ 2'd1);
  wire food_ahead = ahead == food;
  wire grows = E5_STICKS_WHEN_FULL ? food_ahead : food_ahead && !full;
  assign set_timer = E2_SPEEDS_UP_WHEN_FULL ? food_ahead && full : ate;

  wire [3:0] y = row + {quadrant[1], 3'd0};
  wire [7:0] scanned = {column, y};
  wire lit = scanned == segment || scanned == head || scanned == food;

  // No decoding, intensity 2, scan all digits, leave shutdown, no display test.
  wire [15:0] setup_word =
      cursor == 5'd0 ? 16'h0900 :
      cursor == 5'd1 ? 16'h0a02 :
      cursor == 5'd2 ? 16'h0b07 :
      cursor == 5'd3 ? 16'h0c01 :
                       16'h0f00;

  task start_move;
    begin
      heading <= E3_REFUSES_REVERSAL && reversing ? heading : wanted;
      cursor <= first;
      state <= CHECK;
    end
  endtask

  always @(posedge clk or negedge rst_n)
    if (!rst_n) food <= 8'h37;
    else if (ate) food <= lfsr;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      ate       <= 1'b0;
      push      <= 1'b0;
      pop       <= 1'b0;
      head      <= 8'h28;
      cursor    <= 5'd0;
      word      <= 16'd0;
      valid     <= 1'b0;
      state     <= SETUP_LOAD;
      heading   <= EAST;
      game_over <= 1'b0;
      first     <= 5'd0;
      row       <= 4'd0;
      column    <= 4'd0;
      quadrant  <= 2'd2;
      pixels    <= 16'd0;
      delay     <= 3'd0;
    end else begin
      push <= 1'b0;
      pop <= 1'b0;
      ate <= 1'b0;

      case (state)
        SETUP_LOAD:
          if (ready) begin
            valid <= 1'b0;
            if (cursor == 5'd5) begin
              if (E9_NO_FIRST_PICTURE) state <= IDLE;
              else begin
                cursor <= 5'd0;
                state <= SCAN;
              end
            end else begin
              word <= setup_word;
              if (delay == 3'd4) begin
                delay <= 3'd0;
                cursor <= cursor + 5'd1;
                state <= SETUP_SEND;
              end else delay <= delay + 3'd1;
            end
          end

        SETUP_SEND:
          if (ready) begin
            valid <= 1'b1;
            if (delay == 3'd4) begin
              delay <= 3'd0;
              state <= SETUP_LOAD;
            end else delay <= delay + 3'd1;
          end

        IDLE:
          if (turning || game_tick) start_move;

        CHECK:
          if (at_wall || segment == ahead) begin
            game_over <= 1'b1;
            row <= 4'd0;
            column <= 4'd0;
            state <= SCAN;
          end else if (more) cursor <= cursor + 5'd1;
          else begin
            push <= !full;
            state <= PUSH;
          end

        PUSH:
          state <= ADVANCE;

        ADVANCE: begin
          head <= ahead;
          row <= 4'd0;
          column <= 4'd0;
          cursor <= first;
          ate <= food_ahead;
          if (!E7_KEEPS_OLD_PIXELS) pixels <= 16'd0;
          if (grows) state <= SCAN;
          else begin
            pop <= E5_STICKS_WHEN_FULL ? !full : 1'b1;
            state <= POP;
          end
        end

        // tail_ptr moves on this same edge, so first is the entry just popped: still drawn, and still deadly.
        POP: begin
          first <= tail_ptr;
          cursor <= tail_ptr;
          pixels <= 16'd0;
          state <= SCAN;
        end

        SCAN:
          if (game_over) begin
            pixels <= 16'hffff;
            state <= SEND;
          end else begin
            if (lit) pixels <= pixels | 16'd1 << column;
            column <= column + 4'd1;
            if (column == 4'd15) begin
              if (more) cursor <= cursor + 5'd1;
              else state <= SEND;
            end
          end

        SEND: begin
          word <= {4'd0, row + 4'd1, quadrant[0] ? pixels[7:0] : pixels[15:8]};
          if (ready) begin
            cursor <= first;
            if (row == 4'd8 && quadrant == 2'd2) begin
              valid <= 1'b0;
              if (game_over) state <= OVER;
              else state <= IDLE;
            end else begin
              valid <= 1'b1;
              quadrant <= quadrant + 2'd1;
              if (quadrant == 2'd1) begin
                row <= row + 4'd1;
                state <= LATCH;
              end else begin
                pixels <= 16'd0;
                column <= 4'd0;
                state <= SCAN;
              end
            end
          end
        end

        LATCH: begin
          valid <= 1'b0;
          if (ready) begin
            if (delay == 3'd4) begin
              delay <= 3'd0;
              pixels <= 16'd0;
              column <= 4'd0;
              cursor <= first;
              state <= SCAN;
            end else delay <= delay + 3'd1;
          end
        end

        OVER:
          if (E6_MOVES_WHEN_OVER && turning) start_move;

        default: ;
      endcase
    end
endmodule

`default_nettype wire
