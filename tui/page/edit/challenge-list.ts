// Offers the challenges that fit the draft, and shows the one that is picked.

import { type Challenge, challengesFor } from '../../../model/game/challenges.ts';
import { button, byId, element } from '../app/dom.ts';
import { draft } from './draft-store.ts';

export function mountChallenges(show: (place: { file: string; line: number }) => void): void {
  let listed = '';

  function pick(challenge?: Challenge): void {
    for (const each of byId('challenges').querySelectorAll('button')) {
      each.ariaPressed = String(each.textContent === challenge?.title);
    }
    byId('challenge').hidden = !challenge;
    if (!challenge) return;
    const { title, task, hint, file, near } = challenge;
    const hintBox = element('details', {}, element('summary', {}, 'Hint'), ...withCode(hint));
    const text = element('div', {}, element('p', {}, element('b', {}, `${title}. `), ...withCode(task)), hintBox);
    byId('challenge').replaceChildren(text, button('Close', pick.bind(null, undefined)));
    show({ file, line: draft.value.files[file].split('\n').findIndex((line) => line.includes(near)) + 1 });
  }

  draft.follow(({ chip, files }) => {
    const challenges = challengesFor(chip).filter(({ file }) => file in files);
    const listing = JSON.stringify(challenges);
    if (listing === listed) return;
    listed = listing;
    const buttons = challenges.map((challenge) => button(challenge.title, () => pick(challenge)));
    byId('challenges').replaceChildren(...(buttons.length > 0 ? [element('span', {}, 'Try:'), ...buttons] : []));
    pick();
  });
}

function withCode(text: string): (string | HTMLElement)[] {
  return text.split('`').map((part, n) => (n % 2 === 1 ? element('code', {}, part) : part));
}
