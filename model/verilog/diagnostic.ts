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
