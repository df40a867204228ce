// Turns what a comparison has gathered into its verdict, in words.

import { counted, listOf } from '../../counted.ts';
import type { Chip } from '../../game/chips.ts';
import type { Comparison, Difference, Verdict } from './comparison.ts';
import { EFFECTS, hasErrata } from './errata.ts';
import type { Finding, Search } from './search.ts';

type Gathered = Pick<Comparison, 'otherChip' | 'ignoredPins' | 'proof' | 'scenarios' | 'randomGames' | 'notReached'> & {
  readonly chip: Chip;
  readonly search: Search;
  readonly wasStopped: boolean;
};

export function conclude(gathered: Gathered): Comparison {
  const { chip, search, wasStopped, notReached, ...rest } = gathered;
  const { findings } = search;
  const verdict: Verdict =
    findings.length > 0 ? 'DIFFERS' : rest.proof.outcome === 'proved' ? 'PROVED' : 'NO DIFFERENCE FOUND';
  const sentences = { DIFFERS: differs, PROVED: proved, 'NO DIFFERENCE FOUND': noDifference }[verdict](gathered);
  if (rest.ignoredPins.length > 0) sentences.push(`Not compared: ${listOf(rest.ignoredPins)}.`);
  if (wasStopped && verdict !== 'PROVED') sentences.push('The comparison was stopped before its end.');
  const unfinished = rest.scenarios.filter(({ outcome }) => outcome === 'unfinished');
  return {
    verdict,
    summary: sentences.join(' '),
    chip: chip.name,
    ...rest,
    cycles: search.cyclesCompared,
    notReached:
      verdict === 'NO DIFFERENCE FOUND' ? [...unfinished.map(({ name }) => `the end of "${name}"`), ...notReached] : [],
    setAside: [...search.switched.toSorted(), ...search.setAside],
    differences: findings.map((finding) => differenceOf(finding, chip)),
  };
}

/** `1.2 billion`. */
export function roughly(count: number): string {
  return new Intl.NumberFormat('en', {
    notation: 'compact',
    compactDisplay: 'long',
    maximumSignificantDigits: 2,
  }).format(count);
}

function proved({ chip }: Gathered): string[] {
  return [`Your Verilog is the ${chip.name} chip: it gives the same outputs on every cycle, whatever is pressed.`];
}

function noDifference({ chip, scenarios, randomGames, search }: Gathered): string[] {
  const finished = scenarios.filter(({ outcome }) => outcome === 'same').length;
  const played =
    finished === scenarios.length ? `all ${finished} scenarios` : `${finished} of the ${scenarios.length} scenarios`;
  return [
    `Your Verilog agrees with the ${chip.name} chip in ${played} and ${counted(randomGames.games, 'random game')},`,
    `${roughly(search.cyclesCompared)} cycles in all. That is not a proof: a game that was not played may still differ.`,
  ];
}

function differs({ chip, search, otherChip, scenarios }: Gathered): string[] {
  const { findings, switched } = search;
  const sentences = [`Your Verilog is not the ${chip.name} chip: ${counted(findings.length, 'difference')} found.`];
  const errata = `${switched.length === 1 ? 'erratum' : 'errata'} ${listOf(switched.toSorted())}`;
  const where = scenarios.some(({ outcome }) => outcome === 'unfinished')
    ? 'every game that was played'
    : 'every scenario';
  if (otherChip) {
    sentences.push(`It agrees with the ${otherChip} chip in ${where}; if that is meant, use --chip ${otherChip}.`);
  } else if (search.isExplainedByErrata) {
    sentences.push(
      `In ${where} it is exactly the ${chip.name} chip ${hasErrata(chip) ? 'without' : 'with'} ${errata}.`,
    );
  } else if (search.isTimingFree && findings.every(({ account }) => ['timing', 'words'].includes(account.story.kind))) {
    const isTiming = findings.every(({ account }) => account.story.kind === 'timing');
    const what = isTiming ? 'their timing differs' : 'the way in which they are sent differs';
    sentences.push(`In the games that were played, the pictures and scores are the same, and only ${what}.`);
  }
  return sentences;
}

function differenceOf({ account, foundBy, cause, erratum, baseline }: Finding, chip: Chip): Difference {
  const [has, lacks] = hasErrata(chip) ? ['lacks', 'taken out of'] : ['has', 'put into'];
  const details = [...account.story.details];
  if (baseline.length > 0) {
    details.push(
      `So that this shows alone, ${listOf(baseline.toSorted())} ${baseline.length > 1 ? 'were' : 'was'} ${lacks} the chip here.`,
    );
  }
  return {
    ...account,
    story: { ...account.story, details },
    foundBy,
    erratum: erratum && { name: erratum, summary: `Yours ${has} erratum ${erratum}: ${EFFECTS[erratum]}.` },
    cause: cause?.sentence,
  };
}
