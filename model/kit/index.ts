// The language that a chip is written in: everything that `import … from 'snake-asic/kit'` gives.

export { DesignError } from '../errors.ts';
export { Design } from './design.ts';
export type { Module } from './module.ts';
export { when } from './statement.ts';
export { concat, constant, lookup, mux, select, type Value } from './value.ts';
