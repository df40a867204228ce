// All that touches blessed. It owns the terminal, decodes keys and sends only the cells that have changed.
// Its widgets go unused: they cost far more to render than a grid does, and read braces in text as markup.

import blessed from 'blessed';
import { TextGrid } from './text-grid.ts';
import { BACKGROUND, type InkStyle, type Look, toAscii } from './theme.ts';

/** Parts of blessed that its type declarations leave out. */
type Row = [attributes: number, symbol: string][] & { dirty: boolean };
type Screen = blessed.Widgets.Screen & { lines: Row[]; enter(): void; leave(): void };

const FLAGS = { bold: 1, underline: 2, inverse: 8 };
const DEFAULT_COLOUR = 0x1ff;
/** Bracketed paste: what turns it on and off, and what the terminal then puts around pasted text. */
const PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l', start: '\x1b[200~', end: '\x1b[201~' };

interface TerminalEvents {
  /** A character, or a name such as `up`, `enter` or `C-c`. */
  key(key: string, isPasted: boolean): void;
  /** What was on the screen has gone. */
  redraw(): void;
}

export class Terminal {
  private readonly screen = openScreen();
  private readonly look: Look;
  private readonly events: TerminalEvents;
  private isPasting = false;

  constructor(look: Look, events: TerminalEvents) {
    this.look = look;
    this.events = events;
    this.screen.on('resize', events.redraw);
    this.screen.program.on('keypress', (symbol: string | undefined, key: blessed.Widgets.Events.IKeyEventArg) => {
      if (key.full === 'C-z') this.suspend(0);
      // Enter is reported twice, as `enter` and as `return`.
      else if (key.name !== 'return') events.key(symbol && /^[!-~]$/.test(symbol) ? symbol : key.full, this.isPasting);
    });
    // blessed passes on only the sequences that it has a name for.
    process.stdin.on('keypress', (_symbol, key?: { sequence: string }) => {
      if (key?.sequence === PASTE.start || key?.sequence === PASTE.end) this.isPasting = key.sequence === PASTE.start;
    });
    process.stdout.write(PASTE.on);
    process.on('SIGTSTP', this.onStop).on('SIGCONT', this.reclaim);
  }

  newGrid(): TextGrid {
    return new TextGrid(this.screen.cols, this.screen.rows);
  }

  show({ width, symbols, styles }: TextGrid): void {
    const { screen, look } = this;
    for (const [y, row] of screen.lines.entries()) {
      for (let x = 0; x < width; x++) {
        const cell = row[x];
        const attributes = attributesOf(styles[y * width + x], look.colour);
        const symbol = look.ascii ? toAscii(symbols[y * width + x]) : symbols[y * width + x];
        if (cell[0] === attributes && cell[1] === symbol) continue;
        cell[0] = attributes;
        cell[1] = symbol;
        row.dirty = true;
      }
    }
    screen.draw(0, screen.lines.length - 1);
  }

  close(): void {
    process.off('SIGTSTP', this.onStop).off('SIGCONT', this.reclaim);
    process.stdout.write(PASTE.off);
    this.screen.destroy();
  }

  private readonly onStop = (): void => this.suspend(process.pid);

  /** A `pid` of 0 is the whole job, `npm start` included, as when the terminal itself sees Ctrl-Z. */
  private suspend(pid: number): void {
    if (process.platform === 'win32') return;
    process.stdout.write(PASTE.off);
    this.screen.leave();
    process.stdin.setRawMode(false);
    process.off('SIGTSTP', this.onStop);
    process.kill(pid, 'SIGTSTP');
    process.on('SIGTSTP', this.onStop);
    this.reclaim();
  }

  /** The shell may have reset the terminal and written on it. */
  private readonly reclaim = (): void => {
    process.stdin.setRawMode(false).setRawMode(true);
    process.stdout.write(PASTE.on);
    this.screen.enter();
    this.screen.realloc();
    this.events.redraw();
  };
}

/** blessed misreads today's terminfo files, so it is given only its own description of xterm. */
function openScreen(): Screen {
  (blessed as unknown as { Tput: { ipaths: string[] } }).Tput.ipaths = [];
  delete process.env.TERMINFO;
  delete process.env.TERMINFO_DIRS;
  process.env.NCURSES_NO_UTF8_ACS = '1';
  return blessed.screen({ terminal: 'xterm-256color', forceUnicode: true }) as Screen;
}

function attributesOf({ fg, bg = BACKGROUND, bold, plain }: InkStyle, colour: boolean): number {
  if (colour) return ((bold ? FLAGS.bold : 0) << 18) | (fg << 9) | bg;
  return ((plain ? FLAGS[plain] : 0) << 18) | (DEFAULT_COLOUR << 9) | DEFAULT_COLOUR;
}
