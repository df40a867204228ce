// Macros and parameters. Their values go into Verilog and into a compiler's commands, so each is checked here.

import { InputError, printable, quote, suggest } from '../../errors.ts';

export type Settings = Readonly<Record<string, string>>;

/** What the resolver needs to know of one of our chips. */
export interface ReferenceChip {
  readonly top: string;
  readonly parameters: Readonly<Record<string, number>>;
}

const IDENTIFIER = /^[A-Za-z_][\w$]*$/;
const NUMBER = /^(-?\d[\d_]*|(\d+)?'s?(b[01_]+|o[0-7_]+|d[\d_]+|h[\da-f_]+))$/i;
const STRING = /^"[^"\\\p{Cc}]*"$/u;

export function checkDefines(defines: Settings): void {
  for (const [name, value] of Object.entries(defines)) {
    if (!IDENTIFIER.test(name))
      throw new InputError(`-D: ${quote(name)} is not a macro's name; use NAME or NAME=VALUE`);
    if (/[\r\n]|\\$/.test(value)) throw new InputError(`-D: the value of ${name} must be one line`);
  }
}

/**
 * The parameters to set on a top module that has those `declared`. The Verilog is otherwise judged as written, so a
 * chip asks only for what sets it apart, which is whatever it has that is not 0, and only if the top has that.
 */
export function parametersFor(
  top: string,
  declared: ReadonlySet<string>,
  asked: Settings,
  chip?: ReferenceChip,
): Settings {
  const ofChip = Object.entries(chip?.parameters ?? {}).filter(([name, value]) => value !== 0 && declared.has(name));
  const ofUser = Object.entries(asked).map(([name, value]) => {
    if (declared.has(name)) return [name, constantOf(name, value)];
    const cure = suggest(name, [...declared], declared.size > 0 ? undefined : 'it has none');
    throw new InputError(`--param: ${printable(top)} has no parameter ${quote(name)}; ${printable(cure)}`);
  });
  return Object.fromEntries([...ofChip.map(([name, value]) => [name, String(value)]), ...ofUser]);
}

/** A shell takes the quotes off a string, so a value that does not start as a number does is given them back. */
function constantOf(name: string, value: string): string {
  // As a string, even "false" would switch an option on, since it is not zero.
  if (/^(true|false|yes|no|on|off)$/i.test(value)) {
    throw new InputError(`--param: Verilog has no ${value}; set ${name} to 1 or 0, or to '"${value}"' for a string`);
  }
  const constant = /^[-+\d'"]|^$/.test(value) ? value : `"${value}"`;
  if (NUMBER.test(constant) || STRING.test(constant)) return constant;
  throw new InputError(
    `--param: ${quote(value)} is no value for ${name}; use a number such as 12 or 8'h0c, or a string`,
  );
}
