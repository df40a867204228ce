// What a project's files say of each of our chips.

export interface ChipFacts {
  /** As `--chip` takes it. */
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** An estimate, scaled by cells and flip-flops from the original, which took 1x2. */
  readonly tiles: string;
  /** The names of the pins in use, by their keys in info.yaml. */
  readonly pinout: Readonly<Record<string, string>>;
  /** Paragraphs of Markdown for docs/info.md. */
  readonly howItWorks: string;
  readonly howToPlay: string;
  /** The Python of the cocotb test, after its imports. */
  readonly test: string;
}

function scorePins(port: string, first: number, digit: string): Record<string, string> {
  return Object.fromEntries([0, 1, 2, 3].map((bit) => [`${port}[${first + bit}]`, `Score ${digit}, BCD bit ${bit}`]));
}

const SNAKE_PINOUT = {
  'ui[0]': 'Left, active low',
  'ui[1]': 'Right, active low',
  'ui[2]': 'Up, active low',
  'ui[3]': 'Down, active low',
  'uo[0]': 'MAX7219 DIN',
  'uo[1]': 'MAX7219 CLK',
  'uo[2]': 'MAX7219 CS',
  ...scorePins('uo', 4, 'units'),
  ...scorePins('uio', 0, 'tens'),
};

const SNAKE: ChipFacts = {
  name: 'datasheet',
  title: 'Snake',
  description: 'Snake on a 16x16 panel of four MAX7219 modules',
  tiles: '1x2',
  pinout: SNAKE_PINOUT,
  howItWorks: `One state machine, \`game_core\`, moves the snake when a timer ticks or a button turns it. The body is a FIFO of 32
cells, and a shift register with feedback chooses where the food goes. There is no frame buffer: after each move the
state machine walks the body again for each word that \`spi_driver\` sends to the panel.`,
  howToPlay: `The snake starts at the left, heading right. Steer it to the food with the four buttons. A wall or its own body ends
the game and lights every LED; reset starts another.`,
  test: `@cocotb.test()
async def eats_the_first_apple(dut):
    """The head starts at (2, 8) and the apple at (3, 7), so up and then right reaches it."""
    board = await Board.start(dut)
    await board.wait_ms(4)

    await board.tap(UP)
    await board.next_picture()
    assert board.lit() == {(2, 8), (2, 7), (3, 7)}, board.picture()
    assert board.score() == 0

    await board.tap(RIGHT)
    await board.next_picture()
    assert board.score() == 1
`,
};

const SILICON: ChipFacts = {
  ...SNAKE,
  name: 'silicon',
  title: 'Snake, as taped out',
  howItWorks: `${SNAKE.howItWorks}

The top module has \`SILICON = 1\`, so this is the chip as it was taped out, with its nine errata.`,
};

const ARCADE: ChipFacts = {
  name: 'arcade',
  title: 'Arcade Snake',
  description: 'Snake with screens, a hard mode and sound, on a 16x16 panel of four MAX7219 modules',
  tiles: '4x2',
  pinout: { ...SNAKE_PINOUT, 'ui[4]': 'START, active low', 'ui[5]': 'SELECT, active low', 'uo[3]': 'Speaker' },
  howItWorks: `A state machine, \`arcade_core\`, steps through the screens and moves the snake on each tick. The body is a ring of
moves, and a map with a bit for each cell finds collisions. \`screens\` draws any row of the picture, \`display\` sends
the rows that changed to the panel, and \`jukebox\` and \`tone\` make the sound.`,
  howToPlay: `On the title screen, up turns hard mode on or off, and down the music. START begins a game or pauses it, and SELECT
returns to the title. Steer the snake to the food with the four arrows. The hundredth apple wins.`,
  test: `@cocotb.test()
async def start_begins_a_game(dut):
    """The title gives way to a snake of three cells and two foods."""
    board = await Board.start(dut)
    await board.next_picture()
    assert len(board.lit()) > 20, board.picture()

    await board.wait_ms(3)
    await board.tap(START)
    await board.next_picture()
    snake = {(2, 8), (3, 8), (4, 8)}
    assert snake <= board.lit(), board.picture()
    assert len(board.lit() - snake) == 2, board.picture()
    assert board.score() == 0
`,
};

export const CHIP_FACTS: Readonly<Record<string, ChipFacts>> = { datasheet: SNAKE, silicon: SILICON, arcade: ARCADE };
