#!/usr/bin/env node
// A short `run` takes less time than Node needs to load the whole program, so it has a bundle of its own.

if (process.argv[2] === 'run') require('./run.cjs');
else import('./main.js');
