// Reads a VCD file: first its header, then its value changes.

import { printable } from '../../errors.ts';
import type { Trace, TraceReader } from '../trace/trace.ts';
import { VcdTrace } from './body.ts';
import { HeaderParser } from './header.ts';
import { Scanner } from './scanner.ts';

export class VcdReader implements TraceReader {
  private readonly file: string;
  private readonly subscribe: (trace: Trace) => void;
  private readonly scanner: Scanner;
  private readonly headerParser: HeaderParser;
  private trace: VcdTrace | undefined;

  /** `file` names it in errors. `subscribe` is called once, between the header and the first value. */
  constructor(file: string, subscribe: (trace: Trace) => void) {
    this.file = printable(file);
    this.subscribe = subscribe;
    this.scanner = new Scanner(this.file);
    this.headerParser = new HeaderParser(this.scanner);
  }

  /** The chunk may be reused afterwards. */
  write(chunk: Uint8Array): boolean {
    if (this.trace?.isStopped) return false;
    this.scanner.append(chunk);
    this.parse();
    return !this.trace?.isStopped;
  }

  end(): void {
    if (this.trace?.isStopped) return;
    this.scanner.close();
    this.parse();
    if (!this.trace) throw this.headerParser.unfinished();
    this.trace.finish();
  }

  private parse(): void {
    if (!this.trace) {
      const header = this.headerParser.parse();
      if (!header) return;
      this.trace = new VcdTrace(this.file, header, this.scanner);
      this.subscribe(this.trace);
    }
    this.trace.parse();
  }
}
