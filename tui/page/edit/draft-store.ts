// The draft in hand, and one for each other chip. All are kept in the browser's storage, and none is replaced unasked.

import type { ChipName } from '../../../model/game/chips.ts';
import { wordsFor } from '../../../model/session/wording.ts';
import { ask, notify } from '../app/notices.ts';
import { readStored, remembered, Setting, STORAGE_PREFIX, store } from '../app/setting.ts';
import { type Draft, haveSameFiles, isEdited, originalChips, originalOf } from './draft.ts';

const lastChip = remembered('chip', originalChips(), originalChips()[0]);
/** The drafts that the browser would not store. They last as long as the page. */
const unstored = new Map<ChipName, Draft>();

export const draft = new Setting(draftOf(lastChip.value));

function keyOf(chip: ChipName): string {
  return `verilog of ${chip}`;
}

function draftOf(chip: ChipName): Draft {
  const stored = readStored(keyOf(chip));
  return unstored.get(chip) ?? (stored ? { chip, files: JSON.parse(stored) } : originalOf(chip));
}

export function chooseChip(chip: ChipName): void {
  lastChip.value = chip;
  draft.value = draftOf(chip);
}

export function editFile(path: string, text: string): void {
  keep({ ...draft.value, files: { ...draft.value.files, [path]: text } });
}

/** `source` names the new draft in the question, if there are edits to lose. Returns whether the user agreed. */
export async function replaceDraft(next: Draft, source: string): Promise<boolean> {
  const old = draftOf(next.chip);
  if (isEdited(old) && !haveSameFiles(old, next)) {
    const detail = `You have edited the Verilog of “${wordsFor(old.chip).title}”. ${source} would take its place.`;
    const answer = await ask('Replace your edits?', detail, ['Keep mine', 'Download mine, then replace', 'Replace']);
    if (answer === 'Keep mine') return false;
    if (answer !== 'Replace') await (await import('./archive.ts')).downloadProject(old);
  }
  keep(next);
  return true;
}

function keep(next: Draft): void {
  const { chip, files } = next;
  if (store(keyOf(chip), isEdited(next) ? JSON.stringify(files) : undefined)) unstored.delete(chip);
  else {
    if (!unstored.has(chip)) notify('This browser will not store your edits. Download them before you leave.');
    unstored.set(chip, next);
  }
  lastChip.value = chip;
  draft.value = next;
}

export function guardDrafts(): void {
  // Another tab's edits are taken up at once, or the next key pressed here would overwrite them.
  addEventListener('storage', ({ key }) => {
    if (key === STORAGE_PREFIX + keyOf(draft.value.chip)) draft.value = draftOf(draft.value.chip);
  });
  addEventListener('beforeunload', (event) => {
    if ([...unstored.values()].some(isEdited)) event.preventDefault();
  });
}
