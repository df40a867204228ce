// From a name in the Verilog to the signals that it stands for.

import type { Files } from '../../../model/verilog/project.ts';
import { withoutComments } from '../../../model/verilog/source-text.ts';

/** `word` is a range of `text`, which is one of `files`. `paths` are those of all the design's signals. */
export function pathsOfName(
  text: string,
  word: { from: number; to: number },
  files: Files,
  paths: readonly string[],
): string[] {
  const name = text.slice(word.from, word.to);
  const before = withoutComments(text.slice(0, word.from));
  // After a dot stands a port of another module.
  if (before.endsWith('.')) return [];
  const module = modulesIn(before).at(-1);
  const instances = instancesIn(files);
  const isTop = !instances.some((instance) => instance.module === module);
  return paths.filter((path) => {
    const scopes = path.split('.').map((scope) => scope.replace(/\[\d+\]$/, ''));
    if (scopes.pop() !== name) return false;
    // Any other scope is a generate block of the module around it.
    const owner = scopes.findLast((scope) => instances.some((instance) => instance.name === scope));
    return owner === undefined ? isTop : instances.some((each) => each.name === owner && each.module === module);
  });
}

function modulesIn(code: string): string[] {
  return Array.from(code.matchAll(/\bmodule\s+(\w+)/g), ([, name]) => name);
}

function instancesIn(files: Files): { module: string; name: string }[] {
  const codes = Object.values(files).map(withoutComments);
  const modules = new Set(codes.flatMap(modulesIn));
  return codes.flatMap((code) => {
    const tokens = code.match(/\w+|\S/g) ?? [];
    return tokens.flatMap((module, at) => {
      if (!modules.has(module) || tokens[at - 1] === 'module') return [];
      const next = tokens[at + 1] === '#' ? afterParentheses(tokens, at + 2) : at + 1;
      return /^\w/.test(tokens[next]) && ['(', '['].includes(tokens[next + 1]) ? [{ module, name: tokens[next] }] : [];
    });
  });
}

function afterParentheses(tokens: readonly string[], opening: number): number {
  let [at, depth] = [opening, 0];
  do depth += Number(tokens[at] === '(') - Number(tokens[at] === ')');
  while (++at < tokens.length && depth > 0);
  return at;
}
