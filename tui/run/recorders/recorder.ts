import type { Option } from 'commander';
import type { Board } from '../../../model/board/board.ts';
import type { Outputs } from '../../io/outputs.ts';

export interface Run {
  /** At cycle 0. */
  readonly board: Board;
  /** The run stops at this cycle, or earlier. */
  readonly end: number;
  readonly outputs: Outputs;
  /** Has the run pause before the edge of `cycle`, if it gets that far, and call `action`. */
  at(cycle: number, action: () => void): void;
}

/** Writes what is left to write once the run is over. */
export type Finish = () => void;

/** A kind of output of `run`: its command-line options, and how it follows the board. */
export interface Recorder<Options = never> {
  readonly options: readonly Option[];
  /** Called on every run, so it imports what it needs only once `options` ask for it. */
  attach(run: Run, options: Options): Promise<Finish | undefined>;
}
