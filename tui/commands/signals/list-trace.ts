import { counted } from '../../../model/counted.ts';
import { printable } from '../../../model/errors.ts';
import { hex } from '../../../model/formats/text-records.ts';
import type { Trace } from '../../../model/formats/trace/trace.ts';
import { type Output, withOutputs } from '../../host/outputs.ts';
import { readTrace } from '../../host/read-trace.ts';

/** Each variable's last value, in the order of `trace.variables`. */
type Finals = readonly (() => string)[];

const WIDEST_NAME_COLUMN = 72;

export async function listTrace(path: string, asJson: boolean): Promise<void> {
  const { trace, finals } = await readTrace(path, (trace) => ({
    trace,
    finals: trace.variables.map((variable) => trace.text(variable)),
  }));
  await withOutputs([path], (outputs) =>
    (asJson ? writeJson : writeTable)(outputs.open('signals', '-'), trace, finals),
  );
}

function writeTable(output: Output, { variables, timescale, timestamp }: Trace, finals: Finals): void {
  const longest = variables.reduce((most, { path }) => Math.max(most, path.length), 'name'.length);
  const row = (name: string, width: string, final: string): string =>
    `${printable(`${name.padEnd(Math.min(longest, WIDEST_NAME_COLUMN))}  ${width.padStart(5)}  ${final}`.trimEnd())}\n`;
  output.write(row('name', 'width', 'final'));
  for (const [n, { path, width }] of variables.entries()) output.write(row(path, String(width), finals[n]()));
  const unit = timescale ? `in steps of ${timescale}` : 'with no timescale';
  output.write(`${counted(variables.length, 'signal')}, ending at #${timestamp} ${unit}\n`);
}

function writeJson(output: Output, { variables }: Trace, finals: Finals): void {
  output.write('[');
  for (const [n, { path, width }] of variables.entries()) {
    output.write(`${n > 0 ? ',' : ''}\n  ${printableJson({ name: path, width, final: finals[n]() })}`);
  }
  output.write('\n]\n');
}

/** `JSON.stringify` leaves the controls above 127 as they are, and a terminal may act on those too. */
function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`);
}
