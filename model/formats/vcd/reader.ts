// Reads a VCD file: first its header, then its value changes.

import { printable } from '../../errors.ts';
import type { Trace, TraceReader } from '../trace/trace.ts';
import { Body } from './body.ts';
import { HeaderParser } from './header.ts';
import { Scanner } from './scanner.ts';

export class VcdReader implements TraceReader {
  private readonly file: string;
  private readonly subscribe: (trace: Trace) => void;
  private readonly scanner: Scanner;
  private readonly headerParser: HeaderParser;
  private body: Body | undefined;

  /** `file` names it in errors. `subscribe` is called once, between the header and the first value. */
  constructor(file: string, subscribe: (trace: Trace) => void) {
    this.file = printable(file);
    this.subscribe = subscribe;
    this.scanner = new Scanner(this.file);
    this.headerParser = new HeaderParser(this.scanner);
  }

  /** The chunk may be reused afterwards. */
  write(chunk: Uint8Array): boolean {
    if (this.body?.isStopped) return false;
    this.scanner.append(chunk);
    this.parse();
    return !this.body?.isStopped;
  }

  end(): void {
    if (this.body?.isStopped) return;
    this.scanner.close();
    this.parse();
    if (!this.body) throw this.headerParser.unfinished();
    this.body.finish();
  }

  private parse(): void {
    if (!this.body) {
      const header = this.headerParser.parse();
      if (!header) return;
      this.body = new Body(this.file, header, this.scanner);
      this.subscribe(this.body);
    }
    this.body.parse();
  }
}
