// The language that a chip is written in.

export type { Module } from './module.ts';
export { when } from './statement.ts';
export { concat, constant, lookup, mux, select, type Value } from './value.ts';
