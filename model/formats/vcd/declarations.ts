// The variables of a waveform that we write, and its header.
//
// Debian's sigrok stops reading, in silence, at the first value of more than one bit, and shows only the first of two
// variables that share a code. So unless vectors are asked for, each bit is a variable with a code of its own, and
// each named value, such as a state, is a bit too. GTKWave puts the bits of a vector together again.

import { labelsOf } from '../../kit/labels.ts';
import { localNameOf, scopeOf } from '../../kit/paths.ts';
import type { Signal } from '../../kit/signal.ts';
import { CLOCK_NAME } from './selection.ts';

/** The codes under which one signal is written. */
export interface Codes {
  /** One for each bit from the lowest, or one for the whole vector. */
  readonly value: readonly string[];
  /** The names of its values, if they have any. */
  readonly labels: readonly string[];
  /** With vectors, the name of the value is a string. */
  readonly labelText: string | undefined;
  /** Without them, each named value is a bit. */
  readonly labelBits: readonly { readonly named: number; readonly code: string }[];
}

interface Scope {
  readonly lines: string[];
  readonly children: Map<string, Scope>;
}

const [FIRST_CHARACTER, CHARACTERS] = [33, 94];

export class Declarations {
  private readonly top: Scope = { lines: [], children: new Map() };
  private readonly asVectors: boolean;
  private count = 0;

  constructor(asVectors: boolean) {
    this.asVectors = asVectors;
  }

  addClock(): string {
    return this.declare(this.top, 'wire 1', CLOCK_NAME);
  }

  add(signal: Signal, type: 'reg' | 'wire'): Codes {
    const { width } = signal;
    const scope = this.scopeAt(scopeOf(signal));
    const name = localNameOf(signal);
    const labels = labelsOf(signal) ?? [];
    const selects = width === 1 ? [''] : this.asVectors ? [` [${width - 1}:0]`] : bitSelects(width);
    const size = `${type} ${width / selects.length}`;
    return {
      value: selects.map((select) => this.declare(scope, size, name + select)).reverse(),
      labels,
      labelText: this.asVectors && labels.length > 0 ? this.declare(scope, 'string 1', `${name}_name`) : undefined,
      labelBits: Object.entries(this.asVectors ? [] : labels).map(([named, label]) => ({
        named: Number(named),
        code: this.declare(scope, 'wire 1', `${name}_is_${label}`),
      })),
    };
  }

  /** It has no date, so that one run always gives the same bytes. */
  header(topName: string, timescale: string): string {
    const lines = ['$version snake-asic $end', `$timescale ${timescale} $end`, ...linesOf(topName, this.top)];
    return `${lines.join('\n')}\n$enddefinitions $end\n`;
  }

  private declare(scope: Scope, typeAndWidth: string, reference: string): string {
    let code = '';
    for (let rest = ++this.count; rest > 0; rest = Math.floor((rest - 1) / CHARACTERS)) {
      code += String.fromCharCode(FIRST_CHARACTER + ((rest - 1) % CHARACTERS));
    }
    scope.lines.push(`$var ${typeAndWidth} ${code} ${reference} $end`);
    return code;
  }

  private scopeAt(path: string): Scope {
    let scope = this.top;
    for (const name of path.split('.').filter(Boolean)) {
      const child = scope.children.get(name) ?? { lines: [], children: new Map() };
      scope.children.set(name, child);
      scope = child;
    }
    return scope;
  }
}

function bitSelects(width: number): string[] {
  return Array.from({ length: width }, (_, n) => ` [${width - 1 - n}]`);
}

function linesOf(name: string, { lines, children }: Scope): string[] {
  const isGenerated = name.endsWith(']');
  const inner = [...children].flatMap(([childName, child]) => linesOf(childName, child));
  return [`$scope ${isGenerated ? 'begin' : 'module'} ${name} $end`, ...lines, ...inner, '$upscope $end'];
}
