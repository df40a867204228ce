// Pairs the Verilog's ports and flip-flops with the model's by name, checks all that is not logic (widths, clock, reset
// and reset value), and takes the flip-flops out. What is left is one clock edge, with the ports of the model's text.

import type { Design } from '../../kit/design.ts';
import type { Register } from '../../kit/signal.ts';
import { computedOutputs, nextName } from './model-text.ts';
import type { Bit, Cell, Netlist, Port } from './netlist.ts';

export const CLOCK = 'clk';

/** Something that could not be proved. `signal` is a port, a register or a memory. */
export interface Difference {
  readonly signal: string;
  readonly reason: string;
}

/** One bit of a cell that holds state. */
interface FlipFlop {
  readonly cell: Cell;
  readonly index: number;
}

/** In Yosys, every kind of flip-flop and latch has an output Q, and no other cell has. */
function holdsState(cell: Cell): boolean {
  return 'Q' in cell.connections;
}

function flipFlopsOf({ cells }: Netlist): Map<Bit, FlipFlop> {
  const stateful = Object.values(cells).filter(holdsState);
  return new Map(stateful.flatMap((cell) => cell.connections.Q.map((bit, index) => [bit, { cell, index }] as const)));
}

export function structuralDifferences(design: Design, netlist: Netlist): Difference[] {
  const ports = portDifferences(design, netlist);
  if (ports.length > 0) return ports;
  const unpaired = flipFlopsOf(netlist);
  const registers = design.registers.flatMap((register) => {
    const reason = pair(register, netlist, unpaired);
    return reason ? [{ signal: register.path, reason }] : [];
  });
  const extras = new Set([...unpaired.keys()].map((bit) => nameOfNet(netlist, bit)));
  return [...registers, ...[...extras].map((signal) => ({ signal, reason: 'holds state in the Verilog alone' }))];
}

function portDifferences({ inputs, outputs }: Design, { ports }: Netlist): Difference[] {
  const inModel = new Map([
    [CLOCK, 'a 1-bit input'],
    ...inputs.map(({ path, width }) => [path, `a ${width}-bit input`] as const),
    ...outputs.map(({ path, width }) => [path, `a ${width}-bit output`] as const),
  ]);
  const inVerilog = new Map(
    Object.entries(ports).map(([name, port]) => [name, `a ${port.bits.length}-bit ${port.direction}`]),
  );
  return [...new Set([...inModel.keys(), ...inVerilog.keys()])].flatMap((signal) => {
    const [model, verilog] = [inModel, inVerilog].map((side) => side.get(signal) ?? 'no port');
    return model === verilog ? [] : [{ signal, reason: `is ${verilog} in the Verilog but ${model} in the model` }];
  });
}

/** Takes a register's flip-flops out of `unpaired`, and says what is wrong with them, if anything. */
function pair(register: Register, { netnames, ports }: Netlist, unpaired: Map<Bit, FlipFlop>): string | undefined {
  const net = netnames[register.path];
  if (!net) return 'is missing from the Verilog';
  const flipFlops = net.bits.flatMap((bit) => {
    const flipFlop = unpaired.get(bit);
    unpaired.delete(bit);
    return flipFlop ?? [];
  });
  if (net.bits.length !== register.width) {
    return `has ${net.bits.length} bits in the Verilog but ${register.width} in the model`;
  }
  if (flipFlops.length < register.width) return 'is not a register of its own in the Verilog';
  // Reset comes before the first cycle, so an initial value matters only where reset does not reach.
  if (register.reset === undefined && /[01]/.test(net.attributes.init ?? '')) {
    return 'has an initial value in the Verilog, which a chip cannot have';
  }
  const cells = flipFlops.map(({ cell }) => cell);
  if (!cells.every((cell) => cell.type === '$dff' || cell.type === '$adff')) {
    return 'is not a plain flip-flop in the Verilog: it is a latch, or its reset is not a constant';
  }
  if (!cells.every((cell) => isWired(cell, 'CLK', ports[CLOCK], 1))) {
    return `is not clocked by the rising edge of ${CLOCK} in the Verilog`;
  }
  if (!cells.every((cell) => cell.type === '$dff' || isWired(cell, 'ARST', ports.rst_n, 0))) {
    return 'is reset by something other than a low rst_n in the Verilog';
  }
  const verilog = describeReset(flipFlops.map(({ cell, index }) => cell.parameters.ARST_VALUE?.at(-1 - index) ?? '-'));
  const model = register.reset === undefined ? NO_RESET : `resets to ${register.reset}`;
  return verilog === model ? undefined : `${verilog} in the Verilog but ${model} in the model`;
}

function isWired({ connections, parameters }: Cell, pin: string, port: Port, activeLevel: number): boolean {
  return connections[pin][0] === port.bits[0] && Number.parseInt(parameters[`${pin}_POLARITY`], 2) === activeLevel;
}

const NO_RESET = 'has no asynchronous reset';

/** `bits` are low first, with a dash for a bit that reset does not reach. */
function describeReset(bits: readonly string[]): string {
  const binary = bits.toReversed().join('');
  if (/^-+$/.test(binary)) return NO_RESET;
  return `resets to ${/^[01]+$/.test(binary) ? Number.parseInt(binary, 2) : `'b${binary}`}`;
}

/** A net has a name in each module that it passes through. The deepest is the likeliest to be its register's. */
function nameOfNet({ netnames }: Netlist, bit: Bit): string {
  const names = Object.keys(netnames).filter((name) => netnames[name].bits.includes(bit));
  const merit = (name: string): number => (name.includes('$') ? 0 : name.split('.').length);
  return names.sort((one, other) => merit(other) - merit(one))[0];
}

/** For a netlist with no structural differences. */
export function cutAtRegisters(design: Design, netlist: Netlist): Netlist {
  const flipFlops = flipFlopsOf(netlist);
  const kept = [CLOCK, ...[...design.inputs, ...computedOutputs(design)].map(({ path }) => path)];
  const ports = Object.fromEntries(kept.map((name) => [name, netlist.ports[name]]));
  for (const register of design.registers) {
    const { bits } = netlist.netnames[register.path];
    const next = bits.map((bit) => flipFlops.get(bit) as FlipFlop).map(({ cell, index }) => cell.connections.D[index]);
    ports[register.path] = { direction: 'input', bits };
    ports[nextName(register)] = { direction: 'output', bits: next };
  }
  const logic = Object.entries(netlist.cells).filter(([, cell]) => !holdsState(cell));
  return { ports, cells: Object.fromEntries(logic), netnames: {} };
}
