// The outline of one Verilog file: what it declares, what it refers to, and its preprocessor directives.
// This is no parser. It must get through any text, and leave the complaints to the compiler.

/** A module, or anything else that is declared at the top level by name: a package, interface or primitive. */
export interface Unit {
  readonly kind: 'unit';
  readonly name: string;
  /** Every word between the name and the first semicolon, which takes in the ports. */
  readonly header: Set<string>;
  readonly parameters: Set<string>;
  /** Words that stand where the name of another unit could. */
  readonly mentions: Set<string>;
  /** The modules that it plainly instantiates, each with the offset of its first instance in the text. */
  readonly instances: Map<string, number>;
  readonly isPackage: boolean;
}

export interface Directive {
  readonly kind: 'define' | 'undef' | 'ifdef' | 'ifndef' | 'elsif' | 'else' | 'endif' | 'include';
  /** The macro, or the file. It is empty if a macro names the file. */
  readonly name: string;
  /** The unit within which it stands. */
  readonly unit: Unit | undefined;
}

export interface Outline {
  /** In the order of the text. */
  readonly items: readonly (Unit | Directive)[];
  /** What stands outside every unit. It belongs to whichever unit includes the file. */
  readonly outside: Unit;
  /** Whether there is anything but directives and comments. */
  readonly hasCode: boolean;
  readonly macrosUsed: ReadonlySet<string>;
  /** The string constants that could name a file to read. */
  readonly strings: ReadonlySet<string>;
  /** Whether it reads a file, with `$readmemh`, `$readmemb` or `$fopen`. */
  readonly readsData: boolean;
}

/** A comment, an attribute, a string, a macro's whole definition, an escaped name, a word or a mark. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\(\*(?!\s*\))[^*]*\*\)|"(?:[^"\\\n]|\\.)*"?|`define\b(?:.*\\\r?\n)*.*|\\\S+|[`$']?[\w$]+|::|\S/g;
const NAME = /^[A-Za-z_\\]/;
const UNIT_START = new Set(['module', 'macromodule', 'package', 'interface', 'primitive', 'program']);
const UNIT_END = new Set(['endmodule', 'endpackage', 'endinterface', 'endprimitive', 'endprogram']);
const NAMING_DIRECTIVES = new Set(['undef', 'ifdef', 'ifndef', 'elsif']);
const SETTINGS = new Set(['timescale', 'default_nettype', 'line', 'pragma']);
const BEFORE_STATEMENT = new Set([';', ')', 'begin', 'end', 'else', 'generate']);
/** A string that is given to one of these is a message, or a file to write. */
const WRITING_TASK = /^\$(dump|display|write|monitor|strobe|fopen|fdisplay|fwrite|error|warning|info|fatal)/;

export function outlineOf(text: string): Outline {
  return new Scanner(text).scan();
}

function newUnit(name: string, isPackage = false): Unit {
  const [header, parameters, mentions] = [new Set<string>(), new Set<string>(), new Set<string>()];
  return { kind: 'unit', name, header, parameters, mentions, instances: new Map(), isPackage };
}

class Scanner implements Outline {
  readonly items: (Unit | Directive)[] = [];
  readonly outside = newUnit('');
  readonly macrosUsed = new Set<string>();
  readonly strings = new Set<string>();
  hasCode = false;
  readsData = false;

  private readonly text: string;
  private tokens: string[] = [];
  private offsets: number[] = [];
  /** The text of each macro that has been defined so far, by its name with the backtick. */
  private readonly definitions = new Map<string, string>();
  private at = 0;
  private unit: Unit | undefined;
  private isInHeader = false;
  /** What the statement so far is known to be. */
  private statement: 'parameters' | 'import' | 'writing' | 'macro' | undefined;

  constructor(text: string) {
    this.text = text;
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token.length > 1 && (token[0] === '/' || token[0] === '(')) continue;
      this.tokens.push(token);
      this.offsets.push(index);
    }
  }

  scan(): Outline {
    for (; this.at < this.tokens.length; this.at++) {
      const token = this.peek(0);
      if (token[0] === '`') this.readDirective(token.slice(1));
      else this.readCode(token);
    }
    [this.tokens, this.offsets] = [[], []];
    return this;
  }

  private peek(ahead: number): string {
    return this.tokens[this.at + ahead] ?? '';
  }

  private readDirective(word: string): void {
    const add = (kind: string, name = ''): void => void this.items.push({ kind, name, unit: this.unit } as Directive);
    if (/^define\s/.test(word)) {
      const [, name, body] = /^define\s+([\w$]*)([\s\S]*)/.exec(word) as string[];
      add('define', name);
      this.definitions.set(`\`${name}`, body.trim());
      // A definition is read as loose words, since it may be expanded anywhere.
      for (const [token] of body.replaceAll('`define', '').matchAll(TOKEN)) {
        if (token[0] === '`') this.macrosUsed.add(token.slice(1));
        else if (NAME.test(token)) this.outside.mentions.add(token);
        else this.noteData(token);
      }
    } else if (NAMING_DIRECTIVES.has(word)) add(word, this.tokens[++this.at]);
    else if (word === 'else' || word === 'endif') add(word);
    else if (word === 'include') add(word, this.peek(1)[0] === '"' ? this.tokens[++this.at].slice(1, -1) : '');
    else if (SETTINGS.has(word)) {
      const lineEnd = this.text.indexOf('\n', this.offsets[this.at]) >>> 0;
      while (this.offsets[this.at + 1] < lineEnd && !UNIT_START.has(this.peek(1))) this.at++;
    } else {
      this.macrosUsed.add(word);
      if (this.peek(1) === '(') this.statement ??= 'macro';
    }
  }

  private readCode(token: string): void {
    this.hasCode = true;
    if (token === ';') {
      this.isInHeader &&= this.statement === 'import';
      this.statement = undefined;
    } else if (UNIT_START.has(token) && (!this.unit || token === 'module')) this.startUnit(token);
    // With `module` misspelt it is still the top, and the compiler can then point to the slip.
    else if (!this.unit && /^mod/i.test(token) && this.peek(1).startsWith('tt_um_')) this.startUnit(token);
    else if (UNIT_END.has(token)) [this.unit, this.isInHeader] = [undefined, false];
    else if (token === 'parameter' || (token === '#' && this.isInHeader)) this.statement = 'parameters';
    else if (token === 'localparam') this.statement = undefined;
    else if (token === 'import') this.statement = 'import';
    else if (NAME.test(token)) this.readName(token.replace(/^\\/, ''));
    else if (token === '$fopen' && this.peek(4).startsWith('"r')) this.readsData = true;
    else if (token[0] === '$' && WRITING_TASK.test(token)) this.statement = 'writing';
    else if (this.statement !== 'writing') this.noteData(token);
  }

  private startUnit(keyword: string): void {
    if (this.peek(1) === 'automatic' || this.peek(1) === 'static') this.at++;
    const name = this.definitions.get(this.peek(1)) ?? this.peek(1);
    if (!NAME.test(name)) return;
    this.at++;
    this.unit = newUnit(name.replace(/^\\/, ''), keyword === 'package');
    this.items.push(this.unit);
    [this.isInHeader, this.statement] = [true, undefined];
  }

  private readName(name: string): void {
    const unit = this.unit ?? this.outside;
    const [previous, next] = [this.peek(-1), this.peek(1)];
    if (this.isInHeader) unit.header.add(name);
    if (previous === '.') return;
    if (this.statement === 'parameters' && next === '=') unit.parameters.add(name);
    const isInstance = next === '#' || (NAME.test(next) && this.peek(2) === '(');
    if (isInstance && !unit.instances.has(name)) unit.instances.set(name, this.offsets[this.at]);
    const isType = NAME.test(next) || next[0] === '`' || next === '::' || (next === '.' && this.isInHeader);
    // An instance of a primitive need have no name of its own.
    const isNamelessInstance = next === '(' && BEFORE_STATEMENT.has(previous);
    if (isInstance || isType || isNamelessInstance || this.statement === 'macro') unit.mentions.add(name);
  }

  private noteData(token: string): void {
    if (token[0] === '"' && token.length > 2) this.strings.add(token.slice(1, -1));
    else if (token.startsWith('$readmem')) this.readsData = true;
  }
}
