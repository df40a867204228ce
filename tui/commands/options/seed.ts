import type { Option } from 'commander';
import { InputError, quote } from '../../../model/errors.ts';
import { parsedOption } from './common.ts';

export function seedOption(description: string): Option {
  return parsedOption('--seed <n>', description, (text) => {
    if (/^\d{1,9}$/.test(text)) return Number(text);
    throw new InputError(`${quote(text)} is not a seed; use a whole number of up to nine digits`);
  });
}
