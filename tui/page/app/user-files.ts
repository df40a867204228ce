// Files on the user's own machine.

import { InputError, quote } from '../../../model/errors.ts';
import { element } from './dom.ts';

const LARGEST_FILE_MEGABYTES = 16;
/** The browser reads the address some time after the click. */
const ADDRESS_LIFE_MS = 60_000;

/** A script's text, and the name to give it in error messages. */
export interface ScriptFile {
  readonly text: string;
  readonly file: string;
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFE_MS);
}

/** The list is empty if the user chose nothing. */
export async function pickFiles(options: { accept: string; multiple?: boolean }): Promise<File[]> {
  const input = element('input', { type: 'file', ...options });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  const files = [...(input.files ?? [])];
  const huge = files.find(({ size }) => size > LARGEST_FILE_MEGABYTES * 2 ** 20);
  if (huge) throw new InputError(`${quote(huge.name)} is over ${LARGEST_FILE_MEGABYTES} MB; is it the right file?`);
  return files;
}
