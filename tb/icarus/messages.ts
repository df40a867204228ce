// What Icarus prints, sorted into what stopped it and what the user should still hear of.

import { printable } from '../../model/errors.ts';
import { TESTBENCH } from './testbench.ts';

const LONGEST_MESSAGE = 300;
const CONTINUATION = /\n.*:\d+: {2,}(?:: )?/g;
const ERROR = /\berror\b|Include file .* not found/i;

/** One message on each line, fit to print. */
export function messagesIn(log: string): string[] {
  return log
    .replace(CONTINUATION, ' ')
    .replaceAll(`${TESTBENCH}.dut.`, '')
    .split('\n')
    .map((line) =>
      printable(
        line
          .trim()
          .slice(0, LONGEST_MESSAGE)
          .replace(/[.\s]+$/, ''),
      ),
    )
    .filter((line) => line !== '');
}

/** The compiler's reasons for failing. It says `sorry` both of what it passes over and of what it cannot do. */
export function errorsIn(messages: readonly string[]): string[] {
  const complaints = messages.filter((line) => !line.includes(': warning: '));
  const errors = complaints.filter((line) => /:\d+: /.test(line) && ERROR.test(line) && !line.includes(': sorry: '));
  const isFatal = (line: string): boolean => errors.includes(line) || (/: sorry: /.test(line) && !isHarmless(line));
  return complaints.some(isFatal) ? complaints.filter(isFatal) : complaints;
}

function isHarmless(sorry: string): boolean {
  return /ignored|all bits will be included|will be sensitive|ifnone|timing checks/i.test(sorry);
}

/** The warnings and errors about the user's Verilog, each once. What it prints with `$display` is its own affair. */
export function warningsIn(messages: readonly string[]): string[] {
  const isWarning = (line: string): boolean => /:\d+: (warning|sorry|error)|^(WARNING|ERROR|FATAL): /.test(line);
  return [...new Set(messages.filter((line) => isWarning(line) && !line.includes(`${TESTBENCH}.v:`)))];
}
