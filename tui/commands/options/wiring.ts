// The options that say how a panel is wired. Their values are a `WiringOptions`.

import { type Command, Option } from 'commander';
import { type Layout, LONGEST_CHAIN, MATRIX_LAYOUT_NAMES, ORDER_NAMES } from '../../../model/board/wiring.ts';
import { InputError, quote, suggest } from '../../../model/errors.ts';
import { parsedOption } from './common.ts';
import { countOption } from './count.ts';

export const WIRING_OPTION_NAMES = ['layout', 'rotate', 'order', 'columns'];

export function addWiringOptions(command: Command, layouts: readonly Layout[] = MATRIX_LAYOUT_NAMES): Command {
  const orders = `the path of the chain: ${ORDER_NAMES.join(', ')}, or the modules as they stand, as in 2,1,4,3`;
  const angles = 'how far the modules are turned clockwise: 90 for all, or one by one as in 0,0,180,180';
  return command
    .addOption(
      new Option('--layout <name>', 'the kind of LED module')
        .choices(layouts)
        .argParser((text) => parseLayout(text, layouts)),
    )
    .addOption(parsedOption('--rotate <degrees>', angles, parseAngles))
    .addOption(parsedOption('--order <order>', orders, parseOrder))
    .addOption(countOption('--columns <n>', 'how many modules stand in a row', 'modules', 1, LONGEST_CHAIN));
}

/** People know a module as it is sold, `FC-16`, or as their Arduino sketch names it, `FC16_HW`. */
function parseLayout(text: string, layouts: readonly string[]): string {
  const name = text.toLowerCase().replace(/_hw$|-/g, '');
  if (layouts.includes(name)) return name;
  throw new InputError(`--layout: unknown layout ${quote(text)}; ${suggest(name, layouts)}`);
}

function parseAngles(text: string): number[] {
  const angles = parseNumbers(text);
  if (angles) return angles;
  throw new InputError(`${quote(text)} is not an angle; use 0, 90, 180 or 270, or a list such as 0,0,180,180`);
}

function parseOrder(text: string): string | number[] {
  const order = ORDER_NAMES.find((name) => name === text.toLowerCase()) ?? parseNumbers(text);
  if (order) return order;
  const cure = suggest(text, ORDER_NAMES, `use ${ORDER_NAMES.join(', ')}, or a list such as 2,1,4,3`);
  throw new InputError(`unknown order ${quote(text)}; ${cure}`);
}

function parseNumbers(text: string): number[] | undefined {
  const words = text.trim().split(/[,\s]+/);
  return words.every((word) => /^-?\d{1,3}$/.test(word)) ? words.map(Number) : undefined;
}
