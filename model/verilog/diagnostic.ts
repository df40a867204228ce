// What is wrong with some Verilog, and where.

import { InputError, printable } from '../errors.ts';

export interface Diagnostic {
  readonly file?: string;
  readonly line?: number;
  readonly message: string;
}

/** `FILE:LINE: MESSAGE`, fit for a terminal. */
export function formatDiagnostic({ file, line, message }: Diagnostic): string {
  return printable(file === undefined ? message : `${file}${line ? `:${line}` : ''}: ${message}`);
}

/** Verilog that cannot be read, or cannot be run exactly. */
export class VerilogError extends InputError {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(formatDiagnostic(diagnostic));
    this.diagnostic = diagnostic;
  }
}

/** Whoever runs the reader in a thread ends it after this long. */
export const LONGEST_READING_SECONDS = 20;

export function tooSlow(): VerilogError {
  const causes = 'look for a loop that never ends, or a large memory that is cleared by an asynchronous reset';
  return new VerilogError({ message: `Yosys did not finish in ${LONGEST_READING_SECONDS} s; ${causes}` });
}
