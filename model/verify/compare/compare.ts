// Is this design the same chip, and if not, in which games? It tries the proof, named scenarios and random games.

import { InputError } from '../../errors.ts';
import { CHIP_NAMES, type Chip, getChip } from '../../game/chips.ts';
import type { Design } from '../../kit/design.ts';
import { bitsFollowing } from '../../kit/reads.ts';
import { maskOf } from '../difference/pin-change.ts';
import type { Column } from '../lockstep/columns.ts';
import { outputsWithout } from '../lockstep/ignored-pins.ts';
import { Dice } from '../scenarios/dice.ts';
import { notReachedOn, playerOn, scenariosFor } from '../scenarios/for-chip.ts';
import { type Player, Stuck } from '../scenarios/player.ts';
import { RandomGames } from '../scenarios/random-games.ts';
import type { Scenario } from '../scenarios/scenario.ts';
import { type Comparison, DEFAULT_SECONDS, DEFAULT_SEED, type Progress, type ScenarioResult } from './comparison.ts';
import { errataOpenTo } from './errata.ts';
import { Pace, type PaceOptions } from './pace.ts';
import { Pair } from './pair.ts';
import { ProofAttempt, type Prover } from './proof-attempt.ts';
import { type Finding, Search } from './search.ts';
import { conclude } from './verdict.ts';

export interface CompareOptions extends PaceOptions {
  /** How long to play random games for. More also gives a slow design longer for the scenarios. */
  readonly seconds?: number;
  /** The most random games to play. With `seconds` infinite, the result does not depend on the machine's speed. */
  readonly games?: number;
  readonly seed?: number;
  /** Outputs to leave out, from `parseOutputPin`. */
  readonly ignore?: readonly Column[];
  /** Without it, nothing is proved. */
  readonly prove?: Prover;
  readonly onProgress?: (progress: Progress) => void;
}

/** The scenarios take a few seconds. Only a design that simulates slowly meets these limits. */
const SCENARIO_SECONDS = { least: 40, perSecondOfGames: 4, onceItDiffers: 15 };
/** No scenario may take more of the time that is left than this, unless few remain. */
const GREATEST_SHARE = 1 / 4;

/** `chip` is one of ours. An aborted comparison returns what it has found so far. */
export function compare(yours: Design, chip: Chip, options: CompareOptions = {}): Promise<Comparison> {
  return new Comparer(yours, chip, options).compare();
}

class Comparer {
  private readonly yours: Design;
  private readonly chip: Chip;
  private readonly options: CompareOptions;
  private readonly seconds: number;
  private readonly pins: number;
  private readonly pace: Pace;
  private readonly search: Search;
  private readonly proof: ProofAttempt;
  private readonly scenarios: readonly Scenario[];
  private readonly results: ScenarioResult[] = [];
  /** The milliseconds that the scenarios may take. */
  private readonly allowance: number;
  private scenariosEndAt: number;
  private activity = '';
  private fraction = (): number => 0;

  constructor(yours: Design, chip: Chip, options: CompareOptions) {
    this.yours = yours;
    this.chip = chip;
    this.options = options;
    this.seconds = options.seconds ?? DEFAULT_SECONDS;
    const outputs = outputsWithout(options.ignore ?? []);
    this.pins = maskOf(outputs);
    this.pace = new Pace(options, () => this.reportProgress());
    this.search = new Search(chip, yours, this.pins, this.pace);
    checkHoldForACycle(yours, outputs);
    this.proof = new ProofAttempt(chip.design, yours, options.prove, this.pace);
    this.scenarios = scenariosFor(chip);
    const { least, perSecondOfGames } = SCENARIO_SECONDS;
    this.allowance = 1000 * Math.max(least, perSecondOfGames * this.seconds);
    this.scenariosEndAt = this.pace.now() + this.allowance;
  }

  async compare(): Promise<Comparison> {
    const { chip, search, proof, options } = this;
    try {
      await this.playScenarios();
      const randomGames = await this.playRandomGames();
      this.activity = 'the proof';
      if (search.findings.length === 0) await proof.finish();
      return conclude({
        chip,
        search,
        otherChip: await this.otherChip(),
        ignoredPins: options.ignore?.map(({ name }) => name) ?? [],
        proof: proof.outcome(search.findings.length > 0),
        scenarios: this.results,
        randomGames,
        notReached: notReachedOn(search.player.pair),
        wasStopped: this.pace.isStopped,
      });
    } finally {
      proof.cancel();
    }
  }

  private async playScenarios(): Promise<void> {
    const { search, scenarios, results, proof } = this;
    this.fraction = () => results.length / scenarios.length / 2;
    const baselines = [];
    for (const scenario of scenarios) {
      if (search.findings.length > 0) proof.cancel();
      else if (!scenario.isOpening) proof.start();
      results.push(await this.play(scenario, scenarios.length - results.length));
      baselines.push(search.switched);
    }
    // To say that errata are all that differs, every scenario must agree with the chip that has them all.
    for (const [n, scenario] of scenarios.entries()) {
      if (baselines[n] === search.switched || !search.isExplainedByErrata) continue;
      results[n] = await this.play(scenario, scenarios.length - n, results[n]);
    }
  }

  private async play(scenario: Scenario, left: number, before?: ScenarioResult): Promise<ScenarioResult> {
    const { search, pace } = this;
    const { name, isOpening = false, needsExactTiming } = scenario;
    if (needsExactTiming && search.isTimingFree) return { name, outcome: 'skipped', differences: [], cycles: 0 };
    this.activity = name;
    const met = new Set<Finding>();
    const cyclesBefore = search.cyclesCompared;
    const share = (this.scenariosEndAt - pace.now()) * Math.max(GREATEST_SHARE, 1 / left);
    const hasFinished = await pace
      .within(isOpening ? this.allowance : share, () =>
        search.attempt(name, isOpening, (player) => playFromPowerOn(scenario, player), met),
      )
      .catch(falseIfStuck);
    if (isOpening && !hasFinished && !pace.isStopped && search.findings.length === 0) {
      throw new InputError(`this design simulates too slowly to get through "${name}"; give it longer with --time`);
    }
    if (met.size > 0 && !search.isExplainedByErrata) {
      this.scenariosEndAt = Math.min(this.scenariosEndAt, pace.now() + 1000 * SCENARIO_SECONDS.onceItDiffers);
    }
    const numbers = [...met].map((finding) => search.findings.indexOf(finding) + 1);
    const differences = [...new Set([...(before?.differences ?? []), ...numbers])];
    const outcome = differences.length > 0 ? 'differs' : hasFinished ? 'same' : 'unfinished';
    return { name, outcome, differences, cycles: (before?.cycles ?? 0) + search.cyclesCompared - cyclesBefore };
  }

  private async playRandomGames(): Promise<Comparison['randomGames']> {
    const { search, pace, proof, seconds } = this;
    const { seed = DEFAULT_SEED, games: mostGames = Number.POSITIVE_INFINITY } = this.options;
    const [started, cyclesBefore] = [pace.now(), search.cyclesCompared];
    const random = new RandomGames(search.player, seed);
    this.activity = 'random games';
    this.fraction = () => (1 + Math.min(1, (pace.now() - started) / (1000 * seconds))) / 2;
    await pace.within(1000 * seconds, async () => {
      while (random.games < mostGames && search.findings.length === 0 && !proof.isProved) {
        const { player } = search;
        await search.attempt(
          this.activity,
          false,
          async (now) => (now === player ? random.playOne() : undefined),
          new Set(),
        );
      }
    });
    return { seed, games: random.games, cycles: search.cyclesCompared - cyclesBefore };
  }

  /** Another of our chips with which the design agrees in every scenario. */
  private async otherChip(): Promise<string | undefined> {
    const { chip, search, results } = this;
    const others = CHIP_NAMES.filter((name) => name !== chip.name).map((name) => getChip(name));
    const errata = errataOpenTo(chip).length;
    if (errata > 0 && search.switched.length === errata && search.isExplainedByErrata) {
      return others.find(({ design }) => design.name === chip.design.name)?.name;
    }
    if (results[0].outcome !== 'differs' || search.isExplainedByErrata) return undefined;
    for (const other of others.filter(({ design }) => design.name !== chip.design.name)) {
      this.activity = `the ${other.name} chip`;
      if (await this.agreesWith(other)) return other.name;
    }
    return undefined;
  }

  private async agreesWith(other: Chip): Promise<boolean> {
    const player = playerOn(new Pair(other, this.yours, { pins: this.pins, isTimingFree: false }, this.pace));
    let agrees = true;
    const hasFinished = await this.pace
      .within(1000 * SCENARIO_SECONDS.least, async () => {
        for (const scenario of scenariosFor(other)) {
          const { partings, failure } = await player.differencesIn(() => playFromPowerOn(scenario, player));
          if (failure) throw failure;
          agrees = partings.length === 0;
          if (!agrees) return;
        }
      })
      .catch(falseIfStuck);
    return hasFinished && agrees;
  }

  private reportProgress(): void {
    const { activity, results, search } = this;
    this.options.onProgress?.({
      activity,
      fraction: this.fraction(),
      cycles: search.cyclesCompared,
      scenarios: [...results],
    });
  }
}

/** The games read the pins once a cycle, so they would miss a pulse that a real panel acts on. */
function checkHoldForACycle(design: Design, outputs: readonly Column[]): void {
  const followsClock = bitsFollowing(design.clock);
  const pin = outputs.find(({ path, low, width }) => followsClock(design.signal(path).bits(low + width - 1, low)));
  if (!pin) return;
  const cure = `take it from a register as the chip does, check it with cosim, or give --ignore ${pin.name}`;
  throw new InputError(`${pin.name} is computed from clk, so it can pulse where compare does not look; ${cure}`);
}

function playFromPowerOn(scenario: Scenario, player: Player): Promise<void> {
  player.pair.rewind(player.pair.powerOn);
  player.dice = new Dice(0);
  return scenario.play(player);
}

function falseIfStuck(error: unknown): false {
  if (error instanceof Stuck) return false;
  throw error;
}
