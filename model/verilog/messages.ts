// Yosys's messages, in the user's terms.

import type { Diagnostic } from './diagnostic.ts';
import { unreadableIn } from './limits-of-yosys.ts';
import { PLAIN_NAME, withOwnNames } from './plain-names.ts';
import type { VerilogProject } from './project.ts';
import { withoutComments } from './source-text.ts';

/** These warnings tell of Yosys's own workings, or of synthesis, and change nothing in a simulation. */
const NOT_USEFUL =
  /Replacing memory|tri-state logic|translate_off|(full|parallel)_case|Deep recursion|floating point|real value|[Ss]ystem task|Resizing cell port .* from 32 bits|Could not find interface/;

/** The cause of a failure, from all that Yosys printed. */
export function errorIn(log: string, project: VerilogProject): Diagnostic {
  const line = log.split('\n').find((text) => text.includes('ERROR: ')) ?? `Yosys stopped: ${log.trim()}`;
  const diagnostic = diagnosticOf(line, project);
  const [, module, parent, instance] =
    /^Module `(.*)' referenced in module `(.*)' in cell `(.*)' is not part/.exec(diagnostic.message) ?? [];
  if (module !== undefined) {
    const message = `unknown module ${module}, used as ${instance} in ${sourceNameOf(parent)}; add its file`;
    return { ...findInstance(project, module), message };
  }
  const [, included] = /^Can't open include file `(.*)'/.exec(diagnostic.message) ?? [];
  if (included !== undefined) {
    return {
      ...findText(project, new RegExp(`\`include\\s*"${asPattern(included)}"`)),
      message: `there is no file ${included} to include`,
    };
  }
  const [, type, port] =
    /^Module `(.*?)' referenced .* does not have a port named '(.*)'/.exec(diagnostic.message) ?? [];
  if (type === undefined) return { ...diagnostic, message: inPlainWords(diagnostic, project) };
  const name = sourceNameOf(type);
  return {
    ...findInstance(project, name, `[^;]*?\\.\\s*${asPattern(port)}\\b`),
    message: `${name} has no port ${port}`,
  };
}

export function warningsIn(log: string, project: VerilogProject): Diagnostic[] {
  const lines = new Set(log.split('\n').filter((line) => line.includes('Warning: ') && !NOT_USEFUL.test(line)));
  return [...lines].map((line) => diagnosticOf(line, project));
}

/** A module's name in the source, from that of its copy for some values of its parameters. */
export function sourceNameOf(module: string): string {
  return /^\$paramod(?:\$\w+)?\\?([^\\]+)/.exec(module)?.[1] ?? module.replace(/^\\/, '');
}

function inPlainWords({ file = '', line = 0, message }: Diagnostic, { files }: VerilogProject): string {
  const lines = withoutComments(files[file] ?? '')
    .split('\n')
    .slice(0, line);
  const [, unexpected, expected] = /^syntax error, unexpected (.*?)(?:, expecting (.*))?$/.exec(message) ?? [];
  const unreadable =
    /syntax|only allowed|outside|Can't resolve|resolve identifier|Unsupported/.test(message) &&
    unreadableIn(lines.at(-1) ?? '');
  if (unreadable || unexpected === undefined) return unreadable || message;
  const spelled = (tokens: string): string =>
    tokens
      .replace('$end', 'end of file')
      .replace(/\bTOK_ID\b/, 'name')
      .replace(/\bTOK_(CONSTVAL|BASE|BASED_CONSTVAL)\b/, 'number')
      .replace(/\bOP_\w+/g, 'operator')
      .replace(/\bTOK_(\w+)/g, (_, word) => `'${word.toLowerCase()}'`);
  const before = lines.slice(0, -1).findLast((text) => /^\s*[^\s`]/.test(text)) ?? '';
  const lacksSemicolon = /=.*[\w\])}]\s*$/.test(before) && !/\b(begin|if|for|else|case)\b/.test(before);
  const cure = lacksSemicolon
    ? '; is a ; missing on the line before?'
    : expected
      ? `; expected ${spelled(expected)}`
      : '';
  return `syntax error: unexpected ${spelled(unexpected)}${cure}`;
}

function diagnosticOf(line: string, project: VerilogProject): Diagnostic {
  const paths = Object.keys(project.files);
  const [, file, number] = new RegExp(String.raw`\b(${PLAIN_NAME}):(\d+)`).exec(line) ?? [];
  const cause = line
    .replace(new RegExp(String.raw`^.*?(ERROR|Warning): |( at)? \(?${PLAIN_NAME}:[\d.-]+\)?\.?$`, 'g'), '')
    .replace(/(?<=[`' ])\\(?=[\w$])/g, '');
  const message = withOwnNames(paths, cause).trim().replace(/[.!]$/, '');
  return file === undefined
    ? { message }
    : { file: withOwnNames(paths, file), line: Number(number) || undefined, message };
}

function findInstance(project: VerilogProject, module: string, rest = ''): Omit<Diagnostic, 'message'> {
  const name = `\\b${asPattern(module)}(?<!(?:module\\s+|//.*)\\w+)`;
  return findText(project, new RegExp(`${name}(?=\\s*#|\\s+[\\w\\\\][^\\s(]*\\s*[([])${rest}`));
}

/** The line on which `pattern` ends, for the errors of which Yosys gives no place. */
function findText({ files }: VerilogProject, pattern: RegExp): Omit<Diagnostic, 'message'> {
  for (const [file, text] of Object.entries(files)) {
    const match = pattern.exec(text);
    if (match) return { file, line: text.slice(0, match.index + match[0].length).split('\n').length };
  }
  return {};
}

function asPattern(name: string): string {
  return name.replace(/\W/g, '\\$&');
}
