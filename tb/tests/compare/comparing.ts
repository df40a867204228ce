// Runs `compare` on edited Verilog, with no limit that depends on the machine's speed.

import { expect } from 'vitest';
import { BUTTONS } from '../../../model/board/buttons.ts';
import { getChip } from '../../../model/game/chips.ts';
import { GameBoard } from '../../../model/game/game-board.ts';
import { parseScript } from '../../../model/script.ts';
import { compare } from '../../../model/verify/compare/compare.ts';
import { designOf } from '../../../model/verilog/design.ts';
import { readNetlist } from '../../../model/verilog/read.ts';

/** It also checks, on boards of its own, that each script shows a difference. */
export async function compareProject(project, chip = 'datasheet', options = {}) {
  const design = designOf(await readNetlist(project));
  const comparison = await compare(design, getChip(chip), { games: 0, clock: () => 0, ...options });
  for (const { script } of comparison.differences) {
    expect(pinsUnder(script, design), script).not.toBe(pinsUnder(script, getChip(chip).design));
  }
  return comparison;
}

function pinsUnder(script, design) {
  const chip = { name: 'either', design, parameters: {}, buttons: BUTTONS, hasSpeaker: true };
  const { events, end } = parseScript(script, { chip });
  const board = new GameBoard({ chip });
  const changes = [];
  board.on('pins', (...change) => changes.push(change));
  board.schedule(events);
  board.run(end);
  return `${changes} ${board.peek('uio_oe')}`;
}

export function titlesOf({ differences }) {
  return differences.map(({ title }) => title);
}

export function outcomesOf({ scenarios }) {
  return Object.fromEntries(scenarios.map(({ name, outcome }) => [name, outcome]));
}
