// Proves a design equivalent to Verilog, by induction over clock edges.
// Base case: the two have the same registers, and reset gives them the same values (cut.ts).
// Step: from every state, reachable or not, and for all inputs, both have the same outputs and next state (miter.ts).

import type { Design } from '../../kit/design.ts';
import { labelOf } from '../../kit/labels.ts';
import { localNameOf, scopeOf } from '../../kit/paths.ts';
import { Register, type Signal, StateMachine } from '../../kit/signal.ts';
import { VerilogError } from '../../verilog/diagnostic.ts';
import type { VerilogProject } from '../../verilog/project.ts';
import { runYosys } from '../../verilog/yosys.ts';
import { cutAtRegisters, type Difference, structuralDifferences } from './cut.ts';
import { type IgnoredBits, miterText, resultName, type Side, verdictName } from './miter.ts';
import { computedOutputs, modelText } from './model-text.ts';
import { readFlatNetlist } from './netlist.ts';
import { wideIndices } from './wide-indices.ts';

/** What one run of the solver is asked about: an output, a register, or all the words of a memory. */
interface Goal {
  readonly name: string;
  readonly signals: readonly Signal[];
}

const BUILD_MITER = [
  'read_json verilog.json',
  'read_verilog -noautowire model.v miter.v',
  'hierarchy -simcheck -top miter',
  'setattr -set keep 1 miter/w:\\*',
  'proc -norom -noopt',
  'flatten -noscopeinfo',
  // Logic that is built alike on both sides becomes one, which leaves the solver less to do.
  'opt_expr -keepdc',
  'opt_merge -keepdc',
  'opt_muxtree',
  'opt_expr -keepdc',
  'opt_merge -keepdc',
  'opt_clean -purge',
  'check -assert',
];
const PROVED = 'SAT proof finished - no model found: SUCCESS!';

/** Returns what could not be proved: nothing, if the two are equivalent. */
export async function prove(design: Design, project: VerilogProject, ignored: IgnoredBits = {}): Promise<Difference[]> {
  const netlist = await readFlatNetlist(project, design);
  const structural = structuralDifferences(design, netlist);
  if (structural.length > 0) return structural;

  const goals = goalsOf(design);
  const solve = goals.map((goal, n) => `tee -o ${n}.log ${satCommand(design, goal)}`);
  const run = await runYosys([...BUILD_MITER, ...solve], {
    'model.v': modelText(design, 'model'),
    'verilog.json': JSON.stringify({ modules: { verilog: cutAtRegisters(design, netlist) } }),
    'miter.v': miterText(design, ignored),
  });
  if (!run.succeeded) throw new VerilogError({ message: `Yosys could not build the proof: ${run.log.trim()}` });
  const failures = goals.flatMap((goal, n) => {
    const log = run.files[`${n}.log`];
    return log.includes(PROVED) ? [] : [{ signal: goal.name, reason: explain(design, goal, log) }];
  });
  return failures.length > 0 ? failures : wideIndices(project);
}

/** What a proof of `design` covers. */
export function describeScope({ registers }: Design, areSomeIgnored = false): string {
  const bits = registers.reduce((sum, { width }) => sum + width, 0);
  return `every ${areSomeIgnored ? 'other ' : ''}output and ${registers.length} registers (${bits} bits)`;
}

function goalsOf(design: Design): Goal[] {
  const singles = [...computedOutputs(design), ...design.registers.filter(({ memory }) => !memory)];
  return [
    ...singles.map((signal) => ({ name: signal.path, signals: [signal] })),
    ...design.memories.map(({ path, words }) => ({ name: path, signals: words })),
  ];
}

/** The solver is given only the logic that feeds the goal, which is several times faster than giving it everything. */
function satCommand(design: Design, { signals }: Goal): string {
  const wires = signals.flatMap((signal) => [
    verdictName(signal),
    resultName(signal, 'model'),
    resultName(signal, 'verilog'),
    ...contextOf(design, signal).map(({ path }) => path),
  ]);
  const shown = [...new Set(['rst_n', ...wires])];
  return [
    'sat -enable_undef -set-def-inputs',
    ...signals.map((signal) => `-prove \\${verdictName(signal)} 1`),
    ...shown.map((wire) => `-show \\${wire}`),
    ...shown.map((wire) => `w:${wire}`),
    '%% %ci*',
  ].join(' ');
}

/** What helps to find a wrong line: the register's own value, and the state of its module. */
function contextOf({ registers }: Design, signal: Signal): Register[] {
  const isNear = (register: Register): boolean =>
    register instanceof StateMachine && scopeOf(register) === scopeOf(signal);
  return registers.filter((register) => register === signal || isNear(register));
}

/** Puts the solver's counterexample into words. */
function explain(design: Design, goal: Goal, log: string): string {
  const rows = log.matchAll(/^ +\\(\S+) +\S+ +\S+ +([01x]+)$/gm);
  const example = new Map([...rows].map(([, wire, bits]) => [wire, bits]));
  const wrong = goal.signals.find((signal) => example.get(verdictName(signal)) !== '1') as Signal;
  const show = (signal: Signal, wire: string): string => {
    const bits = example.get(wire) as string;
    if (bits.includes('x')) return `'b${bits}`;
    return labelOf(signal, Number.parseInt(bits, 2)) ?? `${Number.parseInt(bits, 2)}`;
  };
  const result = (side: Side): string => show(wrong, resultName(wrong, side));
  const context = contextOf(design, wrong).map(
    (register) => `${localNameOf(register)} = ${show(register, register.path)}`,
  );
  if (example.get('rst_n') === '0') context.unshift('rst_n = 0');
  const outcome = `${result('verilog')} in the Verilog but ${result('model')} in the model`;
  return wrong instanceof Register ? `from ${context.join(', ')}, it can become ${outcome}` : `can be ${outcome}`;
}
