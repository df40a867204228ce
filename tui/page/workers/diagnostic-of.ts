import { InputError } from '../../../model/errors.ts';
import { type Diagnostic, VerilogError } from '../../../model/verilog/diagnostic.ts';

/** Whatever went wrong in a worker, as plain data that the page can show. */
export function diagnosticOf(error: unknown): Diagnostic {
  if (error instanceof VerilogError) return error.diagnostic;
  return { message: error instanceof InputError ? error.message : String(error) };
}
