// The options that say which Verilog to read, and how. They mean the same on every command.

import { type Command, Option } from 'commander';
import { InputError, quote } from '../../../model/errors.ts';
import type { Settings } from '../../../model/verilog/resolve/settings.ts';

/** What `addVerilogOptions` adds to a command's options. It can be handed to `readProject` as it is. */
export interface VerilogOptions {
  readonly top?: string;
  readonly defines?: Settings;
  readonly parameters?: Settings;
}

export function rtlOption(description = 'your own Verilog: files, a folder, or an info.yaml'): Option {
  return new Option('--rtl <path...>', description);
}

/** `--rtl` takes every path that follows it, so a script that is typed last has to be taken back from it. */
export function withScriptApart<Options extends { readonly rtl?: readonly string[] }>(
  script: string | undefined,
  options: Options,
): [script: string | undefined, options: Options] {
  const { rtl = [] } = options;
  const last = rtl[rtl.length - 1];
  const isScript = script === undefined && rtl.length > 1 && /^-$|\.stim$/i.test(last);
  return isScript ? [last, { ...options, rtl: rtl.slice(0, -1) }] : [script, options];
}

/** Adds `--top`, `-D` and `--param`. On a command that has `--rtl`, they are refused without it. */
export function addVerilogOptions(command: Command): Command {
  return command
    .option('--top <module>', "the Verilog's top module, if it has several")
    .addOption(settingOption('-D, --define <name[=value]>', 'define a macro; may be repeated', 'defines', '1'))
    .addOption(
      settingOption('--param <name=value>', 'set a parameter of the top module; may be repeated', 'parameters'),
    )
    .hook('preAction', () => {
      const options = command.opts();
      const [stray] = verilogWords(options);
      if (stray && !options.rtl && command.options.some(({ long }) => long === '--rtl')) {
        throw new InputError(`${stray} is for your own Verilog; give that with --rtl`);
      }
    });
}

/** The options as they are typed, for a command that the user can paste. */
export function verilogWords({ top, defines = {}, parameters = {} }: VerilogOptions): string[] {
  const words = (flag: string, settings: Settings): string[] =>
    Object.entries(settings).flatMap(([name, value]) => [flag, `${name}=${value}`]);
  return [...(top === undefined ? [] : ['--top', top]), ...words('-D', defines), ...words('--param', parameters)];
}

function settingOption(flags: string, description: string, key: keyof VerilogOptions, bareValue?: string): Option {
  const option = new Option(flags, description);
  option.attributeName = () => key;
  return option.argParser((text, previous?: Settings): Settings => {
    const [, name, value = bareValue] = /^([^=]*)(?:=(.*))?$/s.exec(text) as (string | undefined)[];
    if (value === undefined) throw new InputError(`${option.long}: ${quote(text)} has no value; use NAME=VALUE`);
    return { ...previous, [name as string]: value };
  });
}
