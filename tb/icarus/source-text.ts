export const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"/g;

/** Verilog with its comments and strings blanked out. Everything else stays where it was. */
export function codeOf(text: string): string {
  return text.replace(COMMENT_OR_STRING, blank);
}

export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}
