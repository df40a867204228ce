// Sharing, downloading and opening a project, and going back to the original.

import { InputError } from '../../../model/errors.ts';
import { wordsFor } from '../../../model/session/wording.ts';
import { byId, element } from '../app/dom.ts';
import { ask, notify, reporting } from '../app/notices.ts';
import { pickFiles } from '../app/user-files.ts';
import { isEdited, originalOf } from './draft.ts';
import { draft, replaceDraft } from './draft-store.ts';
import { fragmentOf } from './fragment.ts';

export function mountProjectButtons(): void {
  byId('share').onclick = reporting(share);
  byId('download').onclick = reporting(async () => (await import('./archive.ts')).downloadProject(draft.value));
  byId('open-project').onclick = reporting(open);
  byId('revert').onclick = () => replaceDraft(originalOf(draft.value.chip), 'The original');
  draft.follow((current) => {
    byId<HTMLButtonElement>('revert').disabled = !isEdited(current);
  });
}

async function share(): Promise<void> {
  const { href } = new URL(await fragmentOf(draft.value, 'change'), location.href);
  try {
    await navigator.clipboard.writeText(href);
    notify('The link is copied. It carries your Verilog as it is now.');
  } catch {
    // A page that did not come over HTTPS has no clipboard.
    const field = element('input', { value: href, readOnly: true, ariaLabel: 'The link' });
    field.onfocus = () => field.select();
    await ask('Copy this link', field, ['Done']);
  }
}

async function open(): Promise<void> {
  const picked = await pickFiles({ accept: '.zip,.v,.sv,.vh,.svh,.hex,.mem', multiple: true });
  if (picked.length === 0) return;
  const { openProject } = await import('./archive.ts');
  const opened = await openProject(picked, draft.value).catch((error) => {
    throw error instanceof InputError ? new InputError(`That cannot be opened: ${error.message}.`) : error;
  });
  if (await replaceDraft(opened, 'What you opened')) notify(`Opened as an edit of “${wordsFor(opened.chip).title}”.`);
}
