import type { Option } from 'commander';
import { InputError, quote } from '../../../model/errors.ts';
import { parsedOption } from './common.ts';

/** An option whose value is a whole number of `things`, from `least` to `most`. */
export function countOption(flags: string, description: string, things: string, least: number, most: number): Option {
  return parsedOption(flags, description, (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InputError(`${quote(text)} is not a number of ${things}; use ${least} to ${most}`);
  });
}
