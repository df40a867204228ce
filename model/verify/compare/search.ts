// Plays games on a pair, and keeps each distinct difference that they show.
//
// A difference that every game runs into would hide all others, so it is set aside and the game is played again:
// an erratum is put into the reference, a pin is no longer compared, or the timing is left free.

import type { Erratum } from '../../chip/build.ts';
import type { Chip } from '../../game/chips.ts';
import type { Design } from '../../kit/design.ts';
import { PIN_FIELDS, SCORE_PINS } from '../difference/pin-change.ts';
import type { DifferenceKind } from '../difference/story.ts';
import { playerOn } from '../scenarios/for-chip.ts';
import type { Player } from '../scenarios/player.ts';
import { errataOpenTo, withErrataSwitched } from './errata.ts';
import { type Account, examine } from './examine.ts';
import { type Cause, findCause } from './first-register.ts';
import type { Pace } from './pace.ts';
import { Pair, type Parted, type Standard } from './pair.ts';
import { Shrinker, type Witness, witnessOf } from './shrink.ts';

export interface Finding {
  readonly foundBy: string;
  readonly account: Account;
  readonly cause?: Cause;
  /** The errata that had been switched in the reference when it was found. */
  readonly baseline: readonly Erratum[];
  /** The erratum that explains it. It is taken back if a later game shows that the design has only part of it. */
  erratum?: Erratum;
}

/** Only a design that simulates slowly meets this limit before the shrinker's own. */
const LONGEST_SHRINK_MS = 8000;

export class Search {
  readonly findings: Finding[] = [];
  /** What is no longer compared, in words. */
  readonly setAside: string[] = [];
  /** The errata that the user's design has and the chip has not, or the other way round. */
  switched: readonly Erratum[] = [];
  player: Player;
  private readonly chip: Chip;
  private readonly yours: Design;
  private readonly pace: Pace;
  private standard: Standard;
  private readonly ruledOut = new Set<Erratum>();
  private readonly pairs = new Map<Design, Pair>();
  /** Findings by each game and by each summary that has led to them. */
  private readonly known = new Map<string, Finding>();

  constructor(chip: Chip, yours: Design, pins: number, pace: Pace) {
    this.chip = chip;
    this.yours = yours;
    this.pace = pace;
    this.standard = { pins, isTimingFree: false };
    this.player = playerOn(this.pairWith([]));
  }

  get cyclesCompared(): number {
    return [...this.pairs.values()].reduce((sum, pair) => sum + pair.cyclesCompared, 0);
  }

  get isTimingFree(): boolean {
    return this.standard.isTimingFree;
  }

  /** Whether it has found differences, and each is an erratum. */
  get isExplainedByErrata(): boolean {
    return this.findings.length > 0 && this.findings.every(({ erratum }) => erratum);
  }

  /** Plays until `play` ends or meets a difference that cannot be set aside. Adds what it meets to `met`. */
  async attempt(
    name: string,
    isOpening: boolean,
    play: (player: Player) => Promise<void>,
    met: Set<Finding>,
  ): Promise<void> {
    for (;;) {
      const { player } = this;
      const { partings, failure } = await player.differencesIn(() => play(player));
      // A difference that has been seen is told, however late it is.
      await this.pace.unhurried(async () => {
        for (const parted of partings) if (this.player === player) await this.account(parted, name, isOpening, met);
      });
      // Setting a difference aside brings a new player.
      if (this.player !== player) continue;
      if (failure) throw failure;
      return;
    }
  }

  private async account(parted: Parted, foundBy: string, isOpening: boolean, met: Set<Finding>): Promise<void> {
    const { pair } = this.player;
    const witness = await witnessOf(pair, parted);
    const game = JSON.stringify([witness, this.switched, this.standard]);
    const finding = this.known.get(game) ?? (await this.investigate(pair, witness, foundBy));
    if (!finding) return;
    this.known.set(game, finding);
    met.add(finding);
    if (finding.erratum && !this.switched.includes(finding.erratum)) this.switchErratum(finding.erratum);
    else this.setAsidePins(finding.account.story.kind, witness.pins, isOpening);
  }

  /** Gives nothing if the fault lay in the errata that had been switched. */
  private async investigate(pair: Pair, witness: Witness, foundBy: string): Promise<Finding | undefined> {
    const account = await examine(pair, witness);
    const erratum = await this.erratumBehind(witness, account);
    if (erratum && this.switched.includes(erratum)) return this.takeBack([erratum]);
    if (!(await this.differsFromChip(witness))) return this.takeBack(this.switched);
    const causeIn = (game: Witness) => (this.isTimingFree ? undefined : findCause(pair, game));
    const cause = await causeIn(witness);
    const summaries = erratum ? [erratum] : summariesOf(account, cause);
    // A known fault can look like an erratum in one game.
    const earlier = this.knownBy(cause?.wire ? [...summaries, cause.wire] : summaries);
    if (earlier) return earlier;

    const shrinker = new Shrinker(pair, witness);
    await this.pace.within(LONGEST_SHRINK_MS, () => shrinker.shrink());
    const short = { account: await examine(pair, shrinker.best), cause: await causeIn(shrinker.best) };
    const isTheSame = erratum
      ? await this.explains(erratum, shrinker.best, short.account)
      : short.cause?.key === cause?.key && short.account.story.kind === account.story.kind;
    const told = isTheSame && (await this.differsFromChip(shrinker.best)) ? short : { account, cause };
    if (!erratum) summaries.push(...summariesOf(told.account, told.cause));
    const finding = this.knownBy(summaries) ?? { ...told, foundBy, baseline: this.switched, erratum };
    if (!this.findings.includes(finding)) this.findings.push(finding);
    for (const summary of summaries) this.known.set(summary, finding);
    return finding;
  }

  private knownBy(summaries: readonly string[]): Finding | undefined {
    return summaries.map((summary) => this.known.get(summary)).find((finding) => finding);
  }

  /** For errata that explained one game, but that the design lacks in another. */
  private takeBack(errata: readonly Erratum[]): undefined {
    for (const erratum of errata) {
      for (const finding of this.findings.filter((finding) => finding.erratum === erratum)) {
        finding.erratum = undefined;
        for (const summary of summariesOf(finding.account, finding.cause)) this.known.set(summary, finding);
      }
      this.ruledOut.add(erratum);
      this.switchErratum(erratum);
    }
  }

  private async erratumBehind(witness: Witness, account: Account): Promise<Erratum | undefined> {
    if (this.isTimingFree) return undefined;
    for (const erratum of errataOpenTo(this.chip)) {
      if (!this.ruledOut.has(erratum) && (await this.explains(erratum, witness, account))) return erratum;
    }
    return undefined;
  }

  /** Whether, with `erratum` switched, the chip agrees on every cycle until both refreshes have ended. */
  private async explains(erratum: Erratum, { events }: Witness, { story }: Account): Promise<boolean> {
    return !(await this.pairWith(this.toggled(erratum)).replay(events, story.settledAt + 1));
  }

  private async differsFromChip({ events, cycle }: Witness): Promise<boolean> {
    return (
      this.switched.length === 0 ||
      (await this.pairWith([]).replay(events, cycle + 1, 0, this.standard.pins)) !== undefined
    );
  }

  private toggled(erratum: Erratum): Erratum[] {
    const { switched } = this;
    return switched.includes(erratum) ? switched.filter((other) => other !== erratum) : [...switched, erratum];
  }

  private switchErratum(erratum: Erratum): void {
    this.switched = this.toggled(erratum);
    this.player = playerOn(this.pairWith(this.switched));
  }

  private setAsidePins(kind: DifferenceKind, differing: number, isOpening: boolean): void {
    const { pins, isTimingFree } = this.standard;
    if (kind === 'spare pin' || kind === 'sound' || (kind === 'score' && isOpening)) {
      const fields = PIN_FIELDS.filter(({ mask }) => mask & pins & (kind === 'score' ? SCORE_PINS : differing));
      if (fields.length === 0) return;
      this.setAside.push(...fields.map(({ name }) => (kind === 'sound' ? 'the speaker' : name)));
      this.standard = { pins: fields.reduce((left, { mask }) => left & ~mask, pins), isTimingFree };
    } else if ((kind === 'timing' || kind === 'words') && isOpening && !isTimingFree) {
      this.setAside.push('the words and timing of the SPI bus');
      this.standard = { pins, isTimingFree: true };
    } else return;
    this.player = playerOn(this.pairWith(this.switched));
  }

  private pairWith(switched: readonly Erratum[]): Pair {
    const chip = withErrataSwitched(this.chip, switched);
    const pair = this.pairs.get(chip.design) ?? new Pair(chip, this.yours, this.standard, this.pace);
    this.pairs.set(chip.design, pair);
    pair.standard = this.standard;
    return pair;
  }
}

/** Differences that share a summary are taken to be one. */
function summariesOf({ story }: Account, cause: Cause | undefined): string[] {
  if (story.kind === 'spare pin') return [story.pins.join()];
  return cause?.key
    ? [cause.key, `${cause.register} ${story.headline}`, ...(cause.wire ? [cause.wire] : [])]
    : [`${story.kind} ${story.occasion}`, story.headline];
}
