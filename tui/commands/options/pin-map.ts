import { Option } from 'commander';
import { InputError, quote, suggest } from '../../../model/errors.ts';

/** The user's name for a signal of the trace, by pin. */
export type PinMap = ReadonlyMap<string, string>;

/** `--map PIN=SIGNAL…`, whose value is a `PinMap`. Its keys are spelled as in `pins`, in whatever case typed. */
export function mapOption(description: string, pins: readonly string[]): Option {
  return new Option('--map <pin=signal...>', description).argParser((text, previous?: PinMap): PinMap => {
    const map = new Map(previous);
    for (const pair of text.split(/[,\s](?=[^=,\s]+=)/)) {
      const [, typed, signal] = /^([^=]+)=(.*[^,])/.exec(pair.trim())?.map((part) => part.trim()) ?? [];
      if (!signal) throw new InputError(`--map: ${quote(pair)} is not PIN=SIGNAL; name the trace before --map`);
      const pin = pins.find((name) => name.toLowerCase() === typed.toLowerCase());
      if (!pin) throw new InputError(`--map: unknown pin ${quote(typed)}; ${suggest(typed, pins)}`);
      if (map.has(pin)) throw new InputError(`--map: ${pin} is given twice; keep one`);
      map.set(pin, signal);
    }
    return map;
  });
}
