// Tries one recording against one chip, under each reading of its races in turn.

import { RESET_BIT } from '../../board/buttons.ts';
import type { Chip } from '../../game/chips.ts';
import { CYCLES_TO_TELL } from '../difference/tell.ts';
import type { Column } from '../lockstep/columns.ts';
import { type Comparator, RECOVERY_CYCLES } from '../lockstep/comparator.ts';
import { findMixedReading } from './mixed-reading.ts';
import type { Reading } from './reading.ts';
import type { Recorder } from './recorder.ts';
import { Replay } from './replay.ts';

const FEW_DISAGREEMENTS = 8;

/** On which side of the edge the races were taken to be. */
export type Sides = { readonly keysLead: boolean; readonly resetLeads: boolean } | 'mixed';

export interface Outcome {
  readonly comparator: Comparator;
  /** The recording's number for the edge of cycle 0. */
  readonly firstEdge: number;
  readonly reading: Reading;
  readonly sides: Sides;
  /** Whether it differs, but a reading that could not be tried might agree. */
  readonly isInDoubt: boolean;
}

export class Trial {
  readonly recorder: Recorder;
  readonly chip: Chip;
  private readonly columns: readonly Column[];
  /** The replays of the readings that take every key one way and every reset one way. They resume where they were. */
  private readonly replays = new Map<string, Replay>();

  constructor(recorder: Recorder, columns: readonly Column[], chip: Chip) {
    this.recorder = recorder;
    this.columns = columns;
    this.chip = chip;
  }

  /** The outcome under the best reading. `isOver` says that the recording is complete. */
  judge(isOver: boolean): Outcome {
    const uniform = this.judgeUniformly(isOver);
    const { keys, reset } = this.recorder.recording.hasRaces;
    if (uniform.comparator.agrees || !(keys || reset)) return uniform;
    const { reading, firstDifference, isUnfinished } = findMixedReading(this.newReplay(0), this.chip, isOver);
    // A reading that lasts only a little longer has met a fault that happens to suit it.
    if (firstDifference <= uniform.comparator.firstDifference + RECOVERY_CYCLES) {
      // A difference that comes on the same cycle whichever side the races are on does not hang on them.
      const cycles = new Set([...this.replays.values()].map(({ comparator }) => comparator.firstDifference));
      return { ...uniform, isInDoubt: isUnfinished && cycles.size > 1 };
    }
    const { comparator, firstEdge } = play(this.newReplay(CYCLES_TO_TELL), reading, isOver);
    return { comparator, firstEdge, reading, sides: 'mixed', isInDoubt: isUnfinished };
  }

  /** As `judge`, but it is quick, since it supposes that the testbench has one style for its keys and one for reset. */
  judgeUniformly(isOver: boolean): Outcome {
    const { keys, reset } = this.recorder.recording.hasRaces;
    const failures: Outcome[] = [];
    for (const resetLeads of reset ? [true, false] : [true]) {
      for (const keysLead of keys ? [true, false] : [true]) {
        const name = `${resetLeads} ${keysLead}`;
        const replay = this.replays.get(name) ?? this.newReplay(CYCLES_TO_TELL);
        this.replays.set(name, replay);
        const reading: Reading = ({ pin }) => (pin === RESET_BIT ? resetLeads : keysLead);
        const { comparator, firstEdge } = play(replay, reading, isOver);
        const outcome = { comparator, firstEdge, reading, sides: { keysLead, resetLeads }, isInDoubt: false };
        if (comparator.agrees) return outcome;
        failures.push(outcome);
      }
    }
    return likeliest(failures);
  }

  private newReplay(lookahead: number): Replay {
    return new Replay(this.recorder, this.columns, this.chip, lookahead);
  }
}

function play(replay: Replay, reading: Reading, isOver: boolean): Replay {
  replay.run(reading);
  if (isOver) replay.finish();
  return replay;
}

/** Whether the two sides are back in step soon after they part. */
export function recovers({ disagreements, cycles, firstDifference }: Comparator): boolean {
  return disagreements <= FEW_DISAGREEMENTS && cycles > firstDifference;
}

/**
 * The one that lasts longest, unless another fails a little earlier and recovers: one edge out of place can suit a
 * wrong reading, which then fails at the next.
 */
function likeliest(failures: readonly Outcome[]): Outcome {
  const ranked = failures.toSorted((one, other) => other.comparator.firstDifference - one.comparator.firstDifference);
  const earliest = ranked[0].comparator.firstDifference - RECOVERY_CYCLES;
  return ranked.find(({ comparator }) => comparator.firstDifference >= earliest && recovers(comparator)) ?? ranked[0];
}
