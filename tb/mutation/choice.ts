// Which faults a run tries: those with certain words in their names, or a sample of them.

import { Dice } from '../../model/verify/scenarios/dice.ts';

interface Named {
  readonly name: string;
}

export class Choice {
  private readonly words: readonly string[];
  private readonly sample: number | undefined;
  private readonly seed: number;

  constructor(words: readonly string[], sample: number | undefined, seed: number) {
    this.words = words;
    this.sample = sample;
    this.seed = seed;
  }

  /** A larger sample with the same seed begins with the smaller one. */
  from<Item extends Named>(faults: readonly Item[]): Item[] {
    const named = faults.filter(({ name }) => this.matches(name));
    return this.sample === undefined ? named : new Dice(this.seed).shuffled(named).slice(0, this.sample);
  }

  /** The reasons that this run can check. Only a run that is no sample can tell that a fault is no longer made. */
  reasonsFor(tried: readonly Named[], reasons: ReadonlyMap<string, string>): Map<string, string> {
    const names = new Set(tried.map(({ name }) => name));
    return new Map([...reasons].filter(([name]) => (this.sample === undefined ? this.matches(name) : names.has(name))));
  }

  private matches(name: string): boolean {
    return this.words.length === 0 || this.words.some((word) => name.includes(word));
  }
}
