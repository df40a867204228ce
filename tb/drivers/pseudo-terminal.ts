// A program on a real pseudo-terminal, with xterm.js reading what it draws. For the tests and the benchmark.

import { EventEmitter, once } from 'node:events';
import { type IPty, spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';

export const KEYS = { up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', left: '\x1b[D', escape: '\x1b', ctrlC: '\x03' };

const PATIENCE_MS = 60_000;

interface TerminalOptions {
  readonly cols?: number;
  readonly rows?: number;
  readonly cwd?: string;
  readonly env?: Record<string, string>;
}

export class PseudoTerminal {
  readonly xterm: InstanceType<typeof xterm.Terminal>;
  /** Settles once all output is on the screen. `signal` is 0 if there was none. */
  readonly exit: Promise<{ exitCode: number; signal?: number }>;
  /** Every byte that the program has written. */
  output = '';
  private readonly pty: IPty;
  private readonly changes = new EventEmitter();

  constructor(program: string, args: string[], { cols = 80, rows = 24, cwd, env }: TerminalOptions = {}) {
    const { NO_COLOR: _, ...inherited } = process.env;
    this.xterm = new xterm.Terminal({ cols, rows, allowProposedApi: true });
    this.pty = spawn(program, args, {
      name: env?.TERM ?? 'xterm-256color',
      cols,
      rows,
      cwd,
      env: { ...inherited, LC_ALL: 'C.UTF-8', ...env },
    });
    let shown = 0;
    this.pty.onData((data) => {
      this.output += data;
      // blessed saves the cursor before it draws and restores it after. Half a drawing is held back.
      if (this.output.lastIndexOf('\x1b7') > this.output.lastIndexOf('\x1b8')) return;
      this.xterm.write(this.output.slice(shown), () => this.changes.emit('change'));
      shown = this.output.length;
    });
    this.exit = new Promise((resolve) => this.pty.onExit((status) => this.xterm.write('', () => resolve(status))));
  }

  get pid(): number {
    return this.pty.pid;
  }

  get lines(): string[] {
    const { active } = this.xterm.buffer;
    return Array.from(
      { length: this.xterm.rows },
      (_, y) => active.getLine(active.baseY + y)?.translateToString() ?? '',
    );
  }

  get text(): string {
    return this.lines.join('\n');
  }

  /** The play view's panel at its middle size, as `Picture.lines` would give it. */
  get picture(): string[] {
    const rows = this.lines.flatMap((line) => /[│|](.{32})[│|]/.exec(line)?.[1] ?? []);
    return rows.map((row) => row.replace(/../g, (led) => (led[1] === ' ' ? '.' : '#')));
  }

  /** All of `keys` arrive in the same instant. */
  type(keys: string): void {
    this.pty.write(keys);
  }

  resize(cols: number, rows: number): void {
    this.xterm.resize(cols, rows);
    this.pty.resize(cols, rows);
  }

  kill(signal: NodeJS.Signals): void {
    this.pty.kill(signal);
  }

  /** Closes the terminal under the program, as closing its window does. */
  hangUp(): void {
    (this.pty as IPty & { destroy(): void }).destroy();
  }

  /** Waits for text on the screen, or for a test to pass. A failure shows the screen. */
  async until(goal: string | RegExp | (() => boolean)): Promise<void> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const isMet = (): boolean =>
      typeof goal === 'function' ? goal() : typeof goal === 'string' ? this.text.includes(goal) : goal.test(this.text);
    while (!isMet()) {
      await once(this.changes, 'change', { signal }).catch(() => {
        throw new Error(`the terminal never showed ${goal}; it shows:\n${this.text}`);
      });
    }
  }
}
