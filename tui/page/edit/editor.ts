// CodeMirror, with a document and an undo history for each file.

import { indentWithTab } from '@codemirror/commands';
import { HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { verilog } from '@codemirror/legacy-modes/mode/verilog';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

export interface Mark {
  readonly line: number;
  readonly message: string;
  readonly severity: 'error' | 'warning';
}

/** The mode's own indenting moves lines that were laid out by hand, so a new line just keeps the indent above it. */
const LANGUAGE = StreamLanguage.define({
  ...verilog,
  indent: undefined,
  languageData: {
    commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
    closeBrackets: { brackets: ['(', '[', '{'] },
  },
});

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--blue)' },
  { tag: tags.number, color: 'var(--amber)' },
  { tag: tags.string, color: 'var(--green)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
  { tag: [tags.meta, tags.definition(tags.variableName)], color: 'var(--pink)' },
]);

const THEME = EditorView.theme(
  {
    '&': { height: '100%', fontSize: '0.83rem' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
    '.cm-gutters': { border: 'none', color: '#7a8698', background: '#0c1016' },
    '.cm-activeLine, .cm-activeLineGutter': { background: '#7cb8ff12' },
    '&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': { background: '#2a4870' },
    '.cm-selectionBackground': { background: '#26364d' },
    '.cm-lintRange-error': { backgroundColor: '#ff7b6e22' },
    '.cm-tooltip, .cm-panels': { border: '1px solid var(--edge)', background: 'var(--raised)' },
  },
  { dark: true },
);

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** The files that have been shown, each as it was left. */
  private readonly left = new Map<string, { state: EditorState; scroll: ReturnType<EditorView['scrollSnapshot']> }>();
  private path = '';

  constructor(parent: HTMLElement, onEdit: (path: string, text: string) => void, extra: Extension) {
    this.extensions = [
      basicSetup,
      keymap.of([indentWithTab]),
      indentUnit.of('  '),
      LANGUAGE,
      syntaxHighlighting(COLOURS),
      lintGutter(),
      THEME,
      EditorView.contentAttributes.of({ 'aria-label': 'Verilog. Press Escape and then Tab to leave the editor.' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(this.path, state.doc.toString())),
      extra,
    ];
    this.view = new EditorView({ parent });
  }

  /** A file whose text was changed from outside starts a new undo history. */
  show(path: string, text: string): void {
    const { view, left } = this;
    if (path === this.path && view.state.doc.eq(view.state.toText(text))) return;
    left.set(this.path, { state: view.state, scroll: view.scrollSnapshot() });
    const before = left.get(path);
    const isAsLeft = before?.state.doc.eq(view.state.toText(text));
    this.path = path;
    view.setState(before && isAsLeft ? before.state : EditorState.create({ doc: text, extensions: this.extensions }));
    view.dispatch({ effects: before && isAsLeft ? before.scroll : EditorView.scrollIntoView(0) });
  }

  mark(marks: readonly Mark[]): void {
    const diagnostics = marks.map(({ line, message, severity }) => ({ ...this.rangeOf(line), message, severity }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(line: number): void {
    const { from } = this.rangeOf(line);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    this.view.focus();
  }

  /** A line without its indent. An error at the end of a file is reported on a line past the last. */
  private rangeOf(line: number): { from: number; to: number } {
    const { doc } = this.view.state;
    const { to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return { from: to - text.trimStart().length, to };
  }
}
