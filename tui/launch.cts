#!/usr/bin/env node
// Starts the command line from its bundle, with V8's bytecode for it if the build was made on this kind of Node.
// Parsing would otherwise take longer than most runs do.

const { existsSync, readFileSync }: typeof import('node:fs') = require('node:fs');
const { Script }: typeof import('node:vm') = require('node:vm');

const bundle = `${__dirname}/bundle.js`;
const bytecode = `${bundle}.${process.version}-${process.platform}-${process.arch}`;

const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData });
script.runInThisContext()(require, __filename);

// For the build, which saves the bytecode after a run.
module.exports = { script, bytecode };
