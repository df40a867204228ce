// The viewer as a player meets it, through a real pseudo-terminal.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { CHIP_NAMES } from '../../../model/index.ts';
import { KEYS } from '../../drivers/pseudo-terminal.ts';
import { BIN, cli, scratch } from '../support/cli.ts';
import { cycleShown, litCells, onTerminal, play, playPaused, step } from '../support/viewer.ts';

const FIRST_PICTURE = '3,7 1,8 2,8';
const showsCells = (terminal, cells) => terminal.until(() => litCells(terminal.picture) === cells);

test('with the clock running, a player turns, eats, dies and starts again', async () => {
  // At this speed the first timed move is minutes away, so only the keys move the snake.
  const terminal = play(['--speed', '0.004']);
  await showsCells(terminal, FIRST_PICTURE);
  terminal.type(KEYS.up + KEYS.right);
  await terminal.until(/score 1 .*units ○ ○ ○ ●/s);
  terminal.type('A');
  await terminal.until('GAME OVER   press R to play again');
  await terminal.until(() => terminal.picture.join('') === '#'.repeat(256));
  terminal.type('r');
  await showsCells(terminal, FIRST_PICTURE);
  await terminal.until(/score 0 .*clock [\d.]+ kHz/s);
  terminal.type('sa');
  await showsCells(terminal, '3,7 1,9 2,9');
  terminal.type('q');
  expect(await terminal.exit).toMatchObject({ exitCode: 0 });
});

test('left alone at real time, the snake reaches the wall', async () => {
  const terminal = play();
  await terminal.until(/clock [\d.]+ MHz/);
  await terminal.until('GAME OVER');
  expect(Number(/time (\d+) s/.exec(terminal.text)[1])).toBeGreaterThanOrEqual(7);
});

test('the autopilot passes 30 apples flat out', async () => {
  const terminal = await playPaused(['--autopilot', '--speed', 'max']);
  terminal.type('ubcd_score.tens = 3\r');
  await terminal.until(/score 30 .*bcd_score.tens = 3/s);
});

test('steps go forwards and back by the unit chosen', async () => {
  const terminal = await playPaused();
  await step(terminal, '.');
  const afterMove = cycleShown(terminal);
  expect(litCells(terminal.picture)).toBe('3,7 2,8 3,8');
  terminal.type('1...');
  await terminal.until(() => cycleShown(terminal) === afterMove + 3);
  terminal.type('5,,');
  await terminal.until('cycle 37,192');
  await showsCells(terminal, FIRST_PICTURE);
  terminal.type('+++-');
  await terminal.until('PAUSED, 4×');
});

test('the inspector lights the state, and shows the FIFO, the words and the waves', async () => {
  const terminal = await playPaused();
  terminal.type('iugame_core.state=ADVANCE\r');
  await terminal.until(/state ADVANCE.*game_core.state = ADVANCE/s);
  const isLit = (state) => {
    const y = terminal.lines.findIndex((line) => line.includes(` ${state} `));
    return Boolean(
      terminal.xterm.buffer.active
        .getLine(y)
        .getCell(terminal.lines[y].indexOf(` ${state} `) + 1)
        .isBold(),
    );
  };
  const states = 'SETUP_LOAD SETUP_SEND IDLE CHECK PUSH ADVANCE POP SCAN SEND LATCH OVER'.split(' ');
  expect(states.filter(isLit)).toEqual(['ADVANCE']);
  expect(terminal.text).toMatch(/ 0 28 00 00 .*tail_ptr 0 cursor 0 write_ptr 1/s);
  await step(terminal, '4,');
  expect(terminal.text).toContain('0808 digit 8  ···●····');
  expect(terminal.text).toMatch(/CLK .*▁▁▁▁(▇▁▁▁){15}▇▁/);
  expect(terminal.text).toMatch(/CS +▁{70,}▇/);
});

test.for(CHIP_NAMES)('every register and memory of the %s chip can be seen at 80×24', async (chip) => {
  const terminal = await playPaused(['--chip', chip]);
  const { registers, memories } = getChip(chip).design;
  terminal.type('i');
  await terminal.until(/lines 1-\d+ of \d+/);
  let seen = terminal.text;
  const [shown, lines] = /lines 1-(\d+) of (\d+)/.exec(seen).slice(1).map(Number);
  for (let first = 2; first + shown - 1 <= lines; first++) {
    await step(terminal, 'jm1.');
    seen += terminal.text;
  }
  for (const { path } of memories) expect(seen).toContain(path.split('.').slice(-2).join('.'));
  for (const { path } of registers.filter(({ path }) => !path.endsWith(']'))) {
    expect(seen).toContain(`${path.split('.').at(-1)} `);
  }
});

test('the inspector finds registers by name, and follows any signals in the waves', async () => {
  const terminal = await playPaused();
  terminal.type('/PTR lfsr\r');
  await terminal.until(/\/ ptr lfsr.*body_fifo +tail_ptr 0 +write_ptr 0/s);
  expect(terminal.text).not.toContain('game_over');
  terminal.type('fslow_clk, game_timer.count\r');
  await terminal.until(/slow_clk +[└─]*(─{8}┘└){3}.*game_timer.count .*3998 +3999 +3999/s);
  terminal.type('zz');
  await terminal.until(/100 cycles a column.*slow_clk +▒{45}/s);
  terminal.type('fslow_clock\r');
  await terminal.until(/DIN.*did you mean "slow_clk"/s);
});

test('the panel is drawn as it is wired', async () => {
  const terminal = await playPaused(['--rotate', '180', '--order', '4,3,2,1']);
  expect(litCells(terminal.picture)).toBe('13,7 14,7 12,8');
});

test('--at opens a script stopped at that cycle, with the rest still ahead', async () => {
  const cwd = scratch({ 'game.stim': '1s tap down\n2s end' });
  const terminal = play(['--script', 'game.stim', '--at', '9_999_990'], { cwd });
  await terminal.until(/replay.*cycle 9,999,990 +PAUSED/);
  terminal.type('x..');
  await terminal.until('▼▼');
});

test('a mistake in the question is explained, and the game waits', async () => {
  const terminal = play(['--speed', '0.01']);
  await showsCells(terminal, FIRST_PICTURE);
  terminal.type('ugame_tik\r');
  await terminal.until(/PAUSED.*did you mean "game_tick"/s);
  terminal.type('ua b c\r');
  await terminal.until('write SIGNAL, or SIGNAL = VALUE');
});

test('help stops the game until it is closed, and the chip can be changed', async () => {
  const terminal = play(['--speed', '0.1']);
  await showsCells(terminal, FIRST_PICTURE);
  terminal.type('?');
  await terminal.until(/PAUSED.*run until a signal.*quit/s);
  terminal.type(KEYS.escape);
  await terminal.until('▶ 0.1×');
  terminal.type('CW\r');
  await terminal.until(/arcade.*press Enter to start/s);
  terminal.type('\r');
  await terminal.until(() => !terminal.text.includes('press Enter'));
  terminal.type('\r');
  await terminal.until('GAME PAUSED');
  terminal.type('\x7f');
  await terminal.until('press Enter to start');
});

test('the x-ray gives head, body and food a colour each', async () => {
  const terminal = await playPaused();
  const top = terminal.lines.findIndex((line) => line.includes('╭')) + 1;
  const left = terminal.lines[top].indexOf('│') + 1;
  const colourAt = ([x, y]) =>
    terminal.xterm.buffer.active
      .getLine(top + y)
      .getCell(left + 2 * x)
      .getFgColor();
  const colours = () => new Set(FIRST_PICTURE.split(' ').map((cell) => colourAt(cell.split(',').map(Number)))).size;
  expect(colours()).toBe(1);
  terminal.type('x');
  await terminal.until('▶▶');
  expect(colours()).toBe(3);
});

test('--ascii and NO_COLOR keep to their word on every screen', async () => {
  const terminal = await playPaused(['--ascii'], { env: { NO_COLOR: '1' } });
  for (const [keys, text] of Object.entries({
    x: '##>>',
    i: 'SPI words',
    '?': 'any key',
    ' c': 'bugs and all',
    qu: 'Esc',
  })) {
    terminal.type(keys);
    await terminal.until(text);
  }
  terminal.resize(130, 44);
  await terminal.until('+---+');
  expect(terminal.output).not.toMatch(/[\u0080-\uffff]/);
  expect(terminal.output).not.toMatch(/[[;](3\d|4\d|9\d|10\d)(;\d+)*m/);
  expect(terminal.text.replace('? help', '')).not.toContain('?');
});

test.for([{ LC_ALL: 'C' }, { TERM: 'linux' }])('under %j it draws in ASCII unasked', async (env) => {
  const terminal = await playPaused([], { env });
  expect(terminal.text).toContain('####');
  expect(terminal.output).not.toMatch(/[\u0080-\uffff]/);
});

test('pasted text is no command, but can answer a question', async () => {
  const cwd = scratch();
  const terminal = await playPaused([], { cwd });
  const paste = (text) => `\x1b[200~${text}\x1b[201~`;
  expect(terminal.xterm.modes.bracketedPasteMode).toBe(true);
  terminal.type(`${paste('save over\rand quit')}u${paste('HEX0 = 1\r')}5`);
  await terminal.until('> HEX0 = 15');
  expect([cycleShown(terminal), readdirSync(cwd)]).toEqual([40_000, []]);
});

test('it survives any size, and uses a larger one', async () => {
  const terminal = await playPaused([], { env: { TERM: 'screen' } });
  terminal.resize(12, 5);
  await terminal.until('Make the');
  terminal.resize(120, 40);
  await terminal.until('▐██▌▐██▌');
  terminal.resize(40, 14);
  await terminal.until('│ ▀▀ ');
  terminal.resize(80, 24);
  await showsCells(terminal, FIRST_PICTURE);
});

test('v saves the recent past as run would, and never over a file', async () => {
  const cwd = scratch({ 'snake-datasheet-40000.vcd': 'mine' });
  const terminal = await playPaused([], { cwd });
  terminal.type('v');
  await terminal.until('saved snake-datasheet-40000-2.vcd');
  const { stdout } = await cli(['run', '-', '--vcd', '-'], { input: '40000 end' });
  expect(readdirSync(cwd).map((file) => readFileSync(join(cwd, file), 'utf8'))).toEqual([stdout, 'mine']);
});

const CRASH_ON_CUE = `process.on('SIGUSR2', () => { throw new Error('planted crash'); });`;

test.for([
  ['q', (terminal) => terminal.type('q'), 0],
  ['Ctrl-C', (terminal) => terminal.type(KEYS.ctrlC), 130],
  ['SIGTERM', (_, pid) => process.kill(pid, 'SIGTERM'), 143],
  ['SIGHUP', (_, pid) => process.kill(pid, 'SIGHUP'), 129],
  ['a crash', (_, pid) => process.kill(pid, 'SIGUSR2'), 2],
])('%s leaves the terminal as it was, and the game recorded', async ([name, end, status]) => {
  const cwd = scratch({ 'cue.cjs': `${CRASH_ON_CUE} require('fs').writeFileSync('pid', String(process.pid));` });
  const shell = 'a=$(stty -g); "$@"; s=$?; [ "$a" = "$(stty -g)" ] && echo "status $s, modes restored"';
  const command = [process.execPath, '--require', './cue.cjs', BIN, '--speed', '0.01', '--record', 'game.stim'];
  const terminal = onTerminal('sh', ['-c', `${shell}; read line`, 'sh', ...command], { cwd });
  await showsCells(terminal, FIRST_PICTURE);
  terminal.type('s');
  await showsCells(terminal, '3,7 2,8 2,9');
  end(terminal, Number(readFileSync(join(cwd, 'pid'))));
  await terminal.until(`status ${status}, modes restored`);
  expect(terminal.xterm.buffer.active.type).toBe('normal');
  expect(terminal.xterm.modes).toMatchObject({ applicationCursorKeysMode: false, bracketedPasteMode: false });
  expect(terminal.output.lastIndexOf('[?25h')).toBeGreaterThan(terminal.output.lastIndexOf('[?25l'));
  expect(terminal.output.includes('planted crash')).toBe(name === 'a crash');
  expect(readFileSync(join(cwd, 'game.stim'), 'utf8')).toMatch(/^# chip: datasheet\n\d+ tap down\n\d+ end\n$/);
});

test('Ctrl-Z gives the terminal back to the shell, and fg takes it again', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'go'), `exec "${process.execPath}" "${BIN}" --speed 0.01`);
  const terminal = onTerminal('bash', ['--norc', '-i'], { cwd });
  terminal.type('sh go\r');
  await showsCells(terminal, FIRST_PICTURE);
  terminal.type('\x1a');
  await terminal.until('Stopped');
  expect(terminal.xterm.buffer.active.type).toBe('normal');
  terminal.type('fg\r');
  await showsCells(terminal, FIRST_PICTURE);
  expect(terminal.xterm.modes.bracketedPasteMode).toBe(true);
  terminal.type('s');
  await showsCells(terminal, '3,7 2,8 2,9');
});

test.for([
  [[], 'the viewer needs a terminal; use "snake-asic run SCRIPT"'],
  [['rnu'], 'did you mean "run"?'],
  [['game.stim'], 'put "run" or "--script" before it'],
  [['my-snake/top.v'], 'put "--rtl" before it'],
  [['play', '--replay'], '--replay is for your own Verilog'],
  [['play', '--speed', '0'], '--speed: "0" is not a speed'],
  [['play', '--connect', 'ftp://localhost'], "is not a server's address"],
  [['play', '--connect', 'localhost:1', '--record', 'x'], 'cannot be used with'],
])('snake-asic %j is refused in one line', async ([args, cause]) => {
  const { status, stdout, stderr } = await cli(args);
  expect({ status, stdout, lines: stderr.split('\n').length }).toEqual({ status: 2, stdout: '', lines: 2 });
  expect(stderr).toContain(cause);
});
