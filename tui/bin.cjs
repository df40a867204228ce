#!/usr/bin/env node
// Loading the whole program would be a large part of a short `run` or `cosim`, so each has a bundle of its own.

const command = process.argv[2];
if (command === 'run' || command === 'cosim') require(`./${command}.cjs`);
else import('./main.js');
