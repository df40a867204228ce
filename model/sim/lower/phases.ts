// What runs when. A cycle has two phases, the rise and the fall of the clock. A clock or a reset that is made by logic
// may move in either, or when an input changes; the design then settles, in rounds, until no more edges come.

import type { Design } from '../../kit/design.ts';
import { source } from '../../kit/signal.ts';
import type { Edge, Statement } from '../../kit/statement.ts';
import { constant } from '../../kit/value.ts';
import type { Layout, Variable } from '../layout.ts';
import { ControlFlow } from './control-flow.ts';
import { type Assumptions, Lowering } from './lowering.ts';
import { type Block, ifThen, type Write } from './step.ts';
import type { Term } from './term.ts';
import type { Terms } from './terms.ts';

export interface Phases {
  /** A block for each of the design's own. */
  readonly rise: readonly Block[];
  readonly fall: Block;
  /** One round. It has work to do only after one of `levels` has changed. */
  readonly settle: Block;
  readonly levels: readonly Term[];
  /** The design as it is between cycles, when its outputs are read. */
  readonly atRest: Lowering;
}

/** `assumptions` must have `rst_n`. */
export function phasesOf(design: Design, terms: Terms, layout: Layout, assumptions: Assumptions): Phases {
  const [high, low] = [1, 0].map((level) => new Lowering(terms, layout, new Map(assumptions).set(design.clock, level)));
  const either = new Lowering(terms, layout, assumptions);
  const controlFlow = new ControlFlow(terms);
  const searched = [...new Map([...layout.lastLevels].map(([edge, last]) => [last, edge]))];
  const isMadeByLogic = ({ signal }: Edge): boolean => source(signal) !== design.clock;
  const followsClock = (edge: Edge): boolean => levelOf(edge, terms, high) !== levelOf(edge, terms, low);

  /** `isDue` picks the edges that can come in this phase. */
  const phase = (lowering: Lowering, isDue: (edge: Edge) => boolean): Block[] => {
    const hasCome = (edge: Edge): Term => {
      const [level, last] = [levelOf(edge, terms, lowering), layout.lastLevels.get(edge)];
      return last ? terms.and(level, terms.not(terms.load(last))) : level;
    };
    const blocks = design.triggered.map(({ edges, body }) => {
      const runs = edges.filter(isDue).reduce((any, edge) => terms.or(any, hasCome(edge)), terms.zero);
      return runs === terms.zero ? [] : ifThen(terms, runs, controlFlow.recover(lowering.block(body)));
    });
    const remember = ([variable, edge]: [Variable, Edge]): Write[] =>
      isDue(edge) ? [{ kind: 'write', variable, value: levelOf(edge, terms, lowering) }] : [];
    return [...blocks, searched.flatMap(remember)];
  };

  const kitBlocks = assumptions.get(design.resetPin) === 1 ? design.blocks : [resets(design)];
  return {
    rise: [...kitBlocks.map((block) => controlFlow.recover(high.block(block))), ...phase(high, followsClock)],
    fall: phase(low, followsClock).flat(),
    settle: phase(either, isMadeByLogic).flat(),
    levels: design.triggered
      .flatMap(({ edges }) => edges.filter(isMadeByLogic))
      .map((edge) => levelOf(edge, terms, either)),
    atRest: low,
  };
}

/** 1 when the signal is where the edge takes it. */
export function levelOf({ signal, kind }: Edge, terms: Terms, lowering: Lowering): Term {
  return kind === 'falling' ? terms.not(lowering.word(signal)) : lowering.word(signal);
}

function resets({ registers }: Design): Statement[] {
  return registers.flatMap((register): Statement[] => {
    const { reset, width } = register;
    return reset === undefined ? [] : [{ kind: 'assignment', targets: [register], value: constant(width, reset) }];
  });
}
