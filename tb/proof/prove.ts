// Proves a design equivalent to Verilog, by induction over clock edges.
// Base case: the two have the same registers, and reset gives them the same values (cut.ts).
// Step: from every state, reachable or not, and for all inputs, both have the same outputs and next state (miter.ts).

import type { Design } from '../../model/kit/design.ts';
import { labelOf } from '../../model/kit/labels.ts';
import { Register, type Signal, StateMachine } from '../../model/kit/signal.ts';
import { cutAtRegisters, type Difference, structuralDifferences } from './cut.ts';
import { miterText, resultName, type Side, verdictName } from './miter.ts';
import { computedOutputs, modelText } from './model-text.ts';
import { readNetlist } from './netlist.ts';
import { type Files, type Verilog, yosys } from './yosys.ts';

/** The value of each of the miter's wires, in binary. */
type Counterexample = ReadonlyMap<string, string>;

/** Returns what could not be proved: nothing, if the two are equivalent. */
export async function prove(design: Design, verilog: Verilog): Promise<Difference[]> {
  const netlist = await readNetlist(verilog, design);
  const differences = structuralDifferences(design, netlist);
  if (differences.length > 0) return differences;

  const sides = {
    'model.v': modelText(design, 'model'),
    'verilog.json': JSON.stringify({ modules: { verilog: cutAtRegisters(design, netlist) } }),
  };
  // One counterexample need not show every difference, so ask again about the rest until the rest is proved.
  let goals = [...computedOutputs(design), ...design.registers];
  while (goals.length > 0) {
    const example = await refute({ ...sides, 'miter.v': miterText(design, goals) });
    if (!example) break;
    const refuted = goals.filter((goal) => example.get(verdictName(goal)) !== '1');
    if (refuted.length === 0) throw new Error("Yosys's counterexample shows no difference");
    const groups = new Map(refuted.map((goal) => [groupOf(design, goal), goal]));
    for (const [signal, goal] of groups) differences.push({ signal, reason: explain(design, goal, example) });
    goals = goals.filter((goal) => !groups.has(groupOf(design, goal)));
  }
  return differences;
}

/** A memory is reported once, and not word by word. */
function groupOf({ memories }: Design, signal: Signal): string {
  return (memories.find(({ words }) => words.includes(signal as Register)) ?? signal).path;
}

async function refute(files: Files): Promise<Counterexample | undefined> {
  const commands = [
    'read_json verilog.json',
    'read_verilog -noautowire model.v miter.v',
    'hierarchy -simcheck -top miter',
    'setattr -set keep 1 miter/w:\\*',
    'proc -norom -noopt',
    'flatten -noscopeinfo',
    // Logic that is built alike on both sides becomes one, which leaves the solver little to do.
    'opt_expr -keepdc',
    'opt_merge -keepdc',
    'opt_clean -purge',
    'check -assert',
    'tee -o sat.log sat -enable_undef -set-def-inputs -prove agree 1 -show-public',
  ];
  const log = (await yosys(commands, files))['sat.log'];
  if (log.includes('SAT proof finished - no model found: SUCCESS!')) return undefined;
  return new Map([...log.matchAll(/^ +\\(\S+) +\S+ +\S+ +([01x]+)$/gm)].map(([, name, bits]) => [name, bits]));
}

function explain(design: Design, goal: Signal, example: Counterexample): string {
  const show = (signal: Signal, wire: string): string => {
    const bits = example.get(wire) as string;
    if (bits.includes('x')) return `'b${bits}`;
    return labelOf(signal, Number.parseInt(bits, 2)) ?? `${Number.parseInt(bits, 2)}`;
  };
  const result = (side: Side): string => show(goal, resultName(goal, side));
  const module = goal.path.slice(0, goal.path.lastIndexOf('.') + 1);
  const context = design.registers
    .filter((register) => register === goal || (register instanceof StateMachine && register.path.startsWith(module)))
    .map((register) => `${register.path.slice(module.length)} = ${show(register, register.path)}`);
  if (example.get('rst_n') === '0') context.unshift('rst_n = 0');
  const outcome = `${result('verilog')} in the Verilog but ${result('model')} in the model`;
  return goal instanceof Register ? `from ${context.join(', ')}, it can become ${outcome}` : `can be ${outcome}`;
}
