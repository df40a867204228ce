// A comparison, drawn: the verdict, each difference with both panels, and the scenarios.

import type { Comparison, Difference } from '../../../model/verify/compare/comparison.ts';
import type { Scene } from '../../../model/verify/difference/story.ts';
import { button, capitalised, element } from '../app/dom.ts';
import { saveFile } from '../app/user-files.ts';
import { showLeds } from '../play/led-panel.ts';

type Open = (difference: Difference, isYours: boolean) => void;

export function comparisonCards(comparison: Comparison, open: Open): HTMLElement[] {
  const { differences, scenarios } = comparison;
  const cards = differences.map((difference, n) => differenceCard(difference, n + 1, open));
  return [verdictCard(comparison), ...cards, ...(scenarios.length > 0 ? [scenariosCard(comparison)] : [])];
}

function verdictCard({ verdict, summary, notReached }: Comparison): HTMLElement {
  const card = element('section', { className: 'card verdict', role: 'status' });
  card.dataset.verdict = verdict.toLowerCase();
  card.append(element('h2', {}, verdict), element('p', {}, summary));
  if (verdict === 'NO DIFFERENCE FOUND' && notReached.length > 0) {
    card.append(element('p', { className: 'faint' }, `Not reached: ${notReached.join('; ')}.`));
  }
  return card;
}

function differenceCard(difference: Difference, number: number, open: Open): HTMLElement {
  const { title, story, erratum, cause, script } = difference;
  const sentences = [erratum?.summary, ...story.details, cause].filter((sentence) => sentence !== undefined);
  const buttons = [
    button('Step through yours', () => open(difference, true), 'primary'),
    button('Step through the original', () => open(difference, false)),
    button('Save script', () => saveFile(`difference-${number}.stim`, script)),
  ];
  const words = element(
    'div',
    {},
    element('h3', {}, `${number}. ${capitalised(title)}`),
    ...sentences.map((sentence) => element('p', { className: 'faint' }, sentence)),
    element('div', { className: 'row' }, ...buttons),
  );
  const figures = [figure('Yours', story.yours, story.chip), figure('The original', story.chip, story.yours)];
  return element('section', { className: 'card difference' }, words, ...figures);
}

/** The LEDs that are lit here and dark in the other picture are ringed, unless that would be most of them. */
function figure(name: string, { picture, score }: Scene, other: Scene): HTMLElement {
  const [leds, otherLeds] = [[...picture.join('')], other.picture.join('')];
  const differing = [...leds.keys()].filter((n) => leds[n] === '#' && otherLeds[n] !== '#');
  const ariaLabel = `${name}: ${differing.length} LEDs are lit that are dark in the other`;
  const panel = element('div', { className: 'picture', role: 'img', ariaLabel });
  showLeds(
    panel,
    leds.map((led) => (led === '#' ? 'lit' : 'unlit')),
  );
  if (differing.length < leds.length / 2) for (const n of differing) panel.children[n].classList.add('differing');
  return element('figure', {}, panel, element('figcaption', {}, `${name}, score ${score}`));
}

function scenariosCard({ scenarios, setAside }: Comparison): HTMLElement {
  const rows = scenarios.map(({ name, outcome, differences }) => {
    const result = element('b', {}, differences.length > 0 ? `difference ${differences.join(', ')}` : outcome);
    result.dataset.outcome = outcome;
    return element('li', {}, name, result);
  });
  const aside = `“Same” leaves out what was set aside once found, so that other differences could show: ${setAside.join('; ')}.`;
  return element(
    'section',
    { className: 'card scenarios' },
    element('h3', {}, 'Games played'),
    element('ul', {}, ...rows),
    element('p', { className: 'faint', hidden: setAside.length === 0 }, aside),
  );
}
