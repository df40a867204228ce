import { readFileSync } from 'node:fs';

const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"/g;

/** A Verilog file with its comments and strings blanked out. Every line stays where it was. */
export function readCode(file: string): string {
  return readFileSync(file, 'latin1').replace(COMMENT_OR_STRING, blank);
}

export function blank(text: string): string {
  return text.replace(/[^\n]+/g, ' ');
}
