// Reads what Yosys's `write_rtlil` writes, which has one statement on each line.

import type { Bits, Case, Cell, Chunk, Connection, Module, Process, Switch, Sync } from './syntax.ts';

export function parseRtlil(text: string): Map<string, Module> {
  const parser = new Parser();
  for (const line of text.split('\n')) parser.read(line.trim().split(' '));
  return parser.modules;
}

/** A name of the user's starts with a backslash in RTLIL. */
function nameOf(word: string): string {
  return word.startsWith('\\') ? word.slice(1) : word;
}

/** A variable that is declared in a block with no name is the user's too, though Yosys names it like one of its own. */
function withBlockNamed(name: string): string {
  return name.replace(/(?<=^\$\d+)(?=\$(unnamed_block|for))/, '\\').replaceAll('$unnamed_block$', 'unnamed');
}

class Parser {
  readonly modules = new Map<string, Module>();
  private module!: Module;
  private wireNumbers = new Map<string, number>();
  private attributes: Record<string, string> = {};
  private cell: Cell | undefined;
  private process: Process | undefined;
  private sync!: Sync;
  /** The switches that are open, each with the case that holds it. */
  private readonly open: { outer: Case; inner: Switch }[] = [];
  private case!: Case;
  private words: readonly string[] = [];
  private next = 0;

  read(words: readonly string[]): void {
    this.words = words;
    this.next = 1;
    if (words[0] === 'attribute') this.attributes[nameOf(words[1])] = words[2].replaceAll('"', '');
    else {
      if (this.process) this.readInProcess(words[0], this.process);
      else if (this.cell) this.readInCell(words[0], this.cell);
      else this.readInModule(words[0]);
      this.attributes = {};
    }
  }

  private readInModule(keyword: string): void {
    const { words, attributes, module } = this;
    const [source, name] = [attributes.src, nameOf(words[words.length - 1])];
    const option = (word: string, otherwise: number): number =>
      words.includes(word) ? Number(words[words.indexOf(word) + 1]) : otherwise;
    if (keyword === 'module') {
      this.module = { source, wires: [], memories: [], cells: [], processes: [], connections: [] };
      this.modules.set(name, this.module);
      this.wireNumbers = new Map();
    } else if (keyword === 'wire') {
      const direction = words.find((word) => word === 'input' || word === 'output' || word === 'inout');
      const isParameter = 'parameter' in attributes || 'localparam' in attributes;
      this.wireNumbers.set(words[words.length - 1], module.wires.length);
      const width = option('width', 1);
      module.wires.push({
        name: withBlockNamed(name),
        width,
        direction,
        source,
        isParameter,
        labels: this.enumLabels(),
      });
    } else if (keyword === 'memory') {
      module.memories.push({
        name,
        width: option('width', 1),
        size: option('size', 0),
        offset: option('offset', 0),
        source,
      });
    } else if (keyword === 'cell') {
      this.cell = { type: nameOf(words[1]), name, parameters: {}, ports: {}, source };
      module.cells.push(this.cell);
    } else if (keyword === 'process') {
      this.case = { patterns: [], assignments: [], switches: [] };
      this.process = { body: this.case, syncs: [], source, isInitial: false };
      module.processes.push(this.process);
    } else if (keyword === 'connect') module.connections.push(this.connection());
  }

  private readInCell(keyword: string, { parameters, ports }: Cell): void {
    const { words } = this;
    if (keyword === 'end') this.cell = undefined;
    else if (keyword === 'connect') ports[nameOf(words[this.next++])] = this.bits();
    else parameters[nameOf(words[1])] = words[2].replace(/^"(\\\\)?|"$/g, '');
  }

  private readInProcess(keyword: string, process: Process): void {
    const { words, open } = this;
    if (keyword === 'assign') {
      const assignment = this.connection();
      if (assignment[0].length > 0) this.case.assignments.push(assignment);
    } else if (keyword === 'switch') {
      const inner = { subject: this.bits(), cases: [] };
      // An always_comb has no line of its own.
      if (process.source?.includes(':0.0')) process.source = this.attributes.src ?? process.source;
      this.case.switches.push(inner);
      open.push({ outer: this.case, inner });
    } else if (keyword === 'case') {
      const patterns: Bits[] = [];
      for (; this.next < words.length; this.next++) patterns.push(this.bits());
      this.case = { patterns, assignments: [], switches: [] };
      open[open.length - 1].inner.cases.push(this.case);
    } else if (keyword === 'sync') {
      this.sync = { kind: words[this.next++], signal: words.length > 2 ? this.bits() : [], updates: [], writes: [] };
      process.syncs.push(this.sync);
      process.isInitial ||= this.sync.kind === 'init';
    } else if (keyword === 'update') this.sync.updates.push(this.connection());
    else if (keyword === 'memwr') {
      const memory = nameOf(words[this.next++]);
      this.sync.writes.push({ memory, address: this.bits(), data: this.bits(), enable: this.bits() });
    } else if (open.length > 0) this.case = open.pop()?.outer as Case;
    else this.process = undefined;
  }

  private enumLabels(): Record<number, string> | undefined {
    if (!('enum_type' in this.attributes)) return undefined;
    const values = Object.entries(this.attributes).filter(([key]) => key.startsWith('enum_value_'));
    return Object.fromEntries(
      values.map(([key, name]) => [Number.parseInt(key.split('_')[2], 2), name.replaceAll('\\', '')]),
    );
  }

  private connection(): Connection {
    return [this.bits(), this.bits()];
  }

  private bits(): Bits {
    const { words } = this;
    const isJoined = words[this.next] === '{';
    const chunks: Chunk[] = [];
    if (isJoined) {
      for (this.next++; words[this.next] !== '}'; ) chunks.push(this.chunk());
      this.next++;
    } else chunks.push(this.chunk());
    return chunks.filter((chunk) => chunk !== '').reverse();
  }

  private chunk(): Chunk {
    const word = this.words[this.next++];
    const wire = this.wireNumbers.get(word);
    if (wire === undefined) {
      const [size, digits] = word.split("'");
      if (digits === undefined) return (Number(size) >>> 0).toString(2).padStart(32, '0');
      return size === '0' ? '' : digits.replace('s', '').padStart(Number(size), 'x');
    }
    if (!this.words[this.next]?.startsWith('[')) return [wire, 0, this.module.wires[wire].width];
    const [high, low = high] = this.words[this.next++].slice(1, -1).split(':').map(Number);
    return [wire, low, high - low + 1];
  }
}
