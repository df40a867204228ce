// The three ways in which the page speaks up: a passing notice, a trouble that lasts, and a question.

import { InputError } from '../../../model/errors.ts';
import { type Action, byId, element, offer, setText } from './dom.ts';

const LEAST_NOTICE_MS = 4000;
const READING_MS_A_LETTER = 60;

let noticeTimer = 0;

export function notify(text: string): void {
  setText('notice', text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(setText, LEAST_NOTICE_MS + READING_MS_A_LETTER * text.length, 'notice', '');
}

/** Makes a listener of `work`, which tells the user of a fault in what they gave it. */
export function reporting(work: () => Promise<void>): () => void {
  return () =>
    void work().catch((error) => {
      if (!(error instanceof InputError)) throw error;
      notify(error.message);
    });
}

export interface Trouble {
  readonly title: string;
  readonly cure: string;
  readonly action?: Action;
}

/** Says why the board cannot be played, until it is called with nothing. */
export function showTrouble(trouble?: Trouble): void {
  byId('trouble').hidden = !trouble;
  document.body.classList.toggle('cut-off', trouble !== undefined);
  setText('trouble-title', trouble?.title ?? '');
  setText('trouble-cure', trouble?.cure ?? '');
  offer('trouble-action', trouble?.action);
}

/** The first answer must be the safe one: it has the focus, and Escape gives it. */
export function ask<Answer extends string>(
  title: string,
  detail: string | HTMLElement,
  answers: readonly Answer[],
): Promise<Answer> {
  const buttons = answers.map((value) => element('button', { value }, value));
  const dialog = element(
    'dialog',
    { ariaLabel: title },
    element('h2', {}, title),
    typeof detail === 'string' ? element('p', {}, detail) : detail,
    element('form', { method: 'dialog', className: 'row' }, ...buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve((dialog.returnValue as Answer) || answers[0]);
    };
  });
}
