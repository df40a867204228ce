// Tries one recording against one chip, under each reading of its races in turn.

import { RESET_BIT } from '../../board/buttons.ts';
import type { Chip } from '../../game/chips.ts';
import { CYCLES_TO_TELL } from '../difference/tell.ts';
import type { Column } from '../lockstep/columns.ts';
import { type Comparator, RECOVERY_CYCLES } from '../lockstep/comparator.ts';
import type { SettledRace } from './input-registers.ts';
import { type Choice, findMixedReading, type MixedReading } from './mixed-reading.ts';
import type { Reading } from './races.ts';
import type { Recorder } from './recorder.ts';
import { Replay } from './replay.ts';

const FEW_DISAGREEMENTS = 8;
/**
 * To read the two ends of a press on different sides of the edge changes its length. Below this many cycles, which is
 * more than any debouncer takes, that could equally hide a debouncer that counts wrongly, so it cannot earn a pass.
 */
const SHORT_PRESS_CYCLES = 128;
/** Changes of a key that come this close together are made by one piece of a testbench, and so in one way. */
const BOUNCE_CYCLES = 6;

/** On which side of the edge the races were taken to be. */
export type Sides = { readonly keysLead: boolean; readonly resetLeads: boolean } | 'mixed';

export interface Outcome {
  readonly comparator: Comparator;
  /** The recording's number for the edge of cycle 0. */
  readonly firstEdge: number;
  readonly reading: Reading;
  readonly sides: Sides;
  /** Whether it differs, but might agree under a reading that cannot be trusted or was not tried. */
  readonly isInDoubt: boolean;
  /** A race that, read against the other end of its short press, would make it agree. */
  readonly disputed?: Choice;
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
    const { keys, reset } = this.recorder.recording.firstRaces;
    if (uniform.comparator.agrees || (keys ?? reset) === undefined) return uniform;
    // A reading that lasts only a little longer has met a fault that happens to suit it.
    const better = (outcome: Outcome, { reading, firstDifference }: MixedReading): Outcome => {
      if (firstDifference <= outcome.comparator.firstDifference + RECOVERY_CYCLES) return outcome;
      const { comparator, firstEdge } = play(this.newReplay(CYCLES_TO_TELL), reading, isOver);
      return { comparator, firstEdge, reading, sides: 'mixed', isInDoubt: false };
    };
    const safe = better(uniform, findMixedReading(this.newReplay(0), this.chip, SHORT_PRESS_CYCLES, isOver));
    if (safe.comparator.agrees || keys === undefined) return safe;

    const free = findMixedReading(this.newReplay(0), this.chip, BOUNCE_CYCLES, isOver);
    if (!Number.isFinite(free.firstDifference)) {
      const edge = safe.firstEdge + safe.comparator.firstDifference;
      return { ...safe, isInDoubt: true, disputed: lastSplitPress(free.choices.filter((race) => race.edge <= edge)) };
    }
    const outcome = better(safe, free);
    // A difference that comes on the same cycle whichever side the races are on does not hang on them.
    const cycles = [outcome, ...this.replays.values()].map(({ comparator }) => comparator.firstDifference);
    return { ...outcome, isInDoubt: free.isUnfinished && new Set(cycles).size > 1 };
  }

  /** As `judge`, but it is quick, since it supposes that the testbench has one style for its keys and one for reset. */
  judgeUniformly(isOver: boolean): Outcome {
    const { keys, reset } = this.recorder.recording.firstRaces;
    const failures: Outcome[] = [];
    for (const resetLeads of reset === undefined ? [true] : [true, false]) {
      for (const keysLead of keys === undefined ? [resetLeads] : [resetLeads, !resetLeads]) {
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

  /** The last race before the first difference, if the trace differs once its races are read as its registers show. */
  contradictedRace({ reading }: Outcome): SettledRace | undefined {
    const settled = this.recorder.inputRegisters?.settled ?? new Map<number, SettledRace>();
    const contradicted = [...settled].filter(([position, { bit, leads }]) => reading({ position, pin: bit }) !== leads);
    if (contradicted.length === 0) return undefined;
    const asShown: Reading = (race) => this.recorder.inputRegisters?.leads(race.position) ?? reading(race);
    const { comparator, firstEdge } = play(this.newReplay(0), asShown, true);
    if (comparator.agrees) return undefined;
    return (contradicted.findLast(([, { edge }]) => edge <= firstEdge + comparator.firstDifference) ??
      contradicted[0])[1];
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

/** The start of the last short press whose ends are on different sides. `choices` has the latest first. */
function lastSplitPress(choices: readonly Choice[]): Choice | undefined {
  const next = new Map<number, Choice>();
  return choices.find((race) => {
    const end = next.get(race.pin);
    next.set(race.pin, race);
    return race.pin !== RESET_BIT && end && end.leads !== race.leads && end.edge - race.edge <= SHORT_PRESS_CYCLES;
  });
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
