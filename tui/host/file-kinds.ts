// What kind of file is already at a path. An option that takes a file name is easily given the wrong one, as in
// `decode --words a.vcd b.vcd`, and must not replace it.

import { closeSync, openSync, readSync } from 'node:fs';
import { basename, extname } from 'node:path';

interface FileKind {
  /** As in "a.vcd is a trace". */
  readonly name: string;
  /** The option that writes this kind, if any does. */
  readonly option?: string;
  readonly extension: RegExp;
  /** How its first bytes look, read as Latin-1. */
  readonly start: RegExp;
}

const KINDS: readonly FileKind[] = [
  {
    name: 'a VCD trace',
    option: '--vcd',
    extension: /^\.vcd$/,
    start: /^\W*\$(date|version|timescale|scope|comment|var)\s/,
  },
  { name: 'a PNG image', option: '--png', extension: /^\.png$/, start: /^\x89PNG/ },
  { name: 'a GIF image', option: '--gif', extension: /^\.gif$/, start: /^GIF8/ },
  { name: 'a WAV file', option: '--wav', extension: /^\.wav$/, start: /^RIFF/ },
  { name: 'a record of pins', option: '--pins', extension: /^\.pins$/, start: /^\d+( [\da-f]{2}){2}\r?\n/ },
  {
    name: 'a record of frames',
    option: '--frames',
    extension: /^\.frames$/,
    start: /^\d+ [\da-f-]{2}( [\da-f]+){8,}/,
  },
  { name: 'a record of words', option: '--words', extension: /^\.words$/, start: /^[\da-f]{4}( [\da-f]{4})*\r?\n/ },
  {
    name: 'a script',
    option: '--record',
    extension: /^\.stim$/,
    start: /^\s*(#\s*chip\s*:|\+?[\d._]+ ?\w*\s+(press|release|tap|end)\b)/im,
  },
  { name: 'Verilog', extension: /^\.s?vh?$/, start: /^\s*(module\s|`(define|timescale|default_nettype)\s)/m },
];

/** These say nothing of what a file holds. */
const NEUTRAL_EXTENSION = /^(|\.(txt|out|log|tmp|dat|new|old|\d+))$/;
const KNOWN_NAME = /^(makefile|readme|license|dockerfile|\.\w+)$/i;
const BYTES_READ = 4096;

/** What the file at `path` is, if it is plainly not what `option` writes. */
export function otherKindAt(path: string, option: string): string | undefined {
  const own = KINDS.find((kind) => kind.option === option);
  const start = startOf(path);
  if (!own || start === '' || own.start.test(start)) return undefined;
  const extension = extname(path).toLowerCase();
  const other = KINDS.find((kind) => kind.start.test(start)) ?? KINDS.find((kind) => kind.extension.test(extension));
  if (other) return other === own ? undefined : other.name;
  const isNeutral = NEUTRAL_EXTENSION.test(extension) && !KNOWN_NAME.test(basename(path)) && !start.includes('\0');
  return isNeutral ? undefined : `not ${own.name}`;
}

function startOf(path: string): string {
  const [descriptor, bytes] = [openSync(path, 'r'), Buffer.alloc(BYTES_READ)];
  try {
    return bytes.toString('latin1', 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}
