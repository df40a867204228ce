// A draft in a link: `#chip=arcade&tab=change&verilog=...`. A browser never sends the fragment to a server.
// `verilog` is a gzipped JSON list of [path, text], in base64url. A file that is as in the original has no text.

import { InputError, quote, suggest } from '../../../model/errors.ts';
import { TABS, type Tab } from '../app/tabs.ts';
import {
  checkedDraft,
  type Draft,
  isEdited,
  isOriginalChip,
  LARGEST_DRAFT_MEGABYTES,
  originalChips,
  originalOf,
} from './draft.ts';

export interface Linked {
  readonly chip: string;
  readonly tab?: Tab;
  /** A link without Verilog only chooses the chip. */
  readonly draft?: Draft;
}

export async function fragmentOf(draft: Draft, tab: Tab): Promise<string> {
  const fields = new URLSearchParams({ chip: draft.chip, tab });
  if (isEdited(draft)) {
    const original = originalOf(draft.chip).files;
    const files = Object.entries(draft.files).map(([path, text]) => (text === original[path] ? [path] : [path, text]));
    fields.set('verilog', await pack(JSON.stringify(files)));
  }
  return `#${fields}`;
}

/** It is undefined for a fragment that is not one of ours. */
export async function readFragment(fragment: string): Promise<Linked | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  const [chip, verilog] = [fields.get('chip'), fields.get('verilog')];
  if (chip === null) return undefined;
  if (!isOriginalChip(chip)) {
    throw new InputError(`it names the chip ${quote(chip)}; ${suggest(chip, originalChips())}`);
  }
  const tab = TABS.find((name) => name === fields.get('tab'));
  if (verilog === null) return { chip, tab };
  const original = originalOf(chip).files;
  const files = (await unpack(verilog)).map(([path, text = original[path as string]]) => [path, text] as const);
  return { chip, tab, draft: checkedDraft(chip, files) };
}

async function pack(text: string): Promise<string> {
  const zipped = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

async function unpack(base64url: string): Promise<unknown[][]> {
  let size = 0;
  // JSON spells some characters with two, so the limit here is loose, and the draft's own is checked later.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, output) {
      size += bytes.length;
      if (size > 2 * LARGEST_DRAFT_MEGABYTES * 2 ** 20) output.error();
      else output.enqueue(bytes);
    },
  });
  try {
    const zipped = Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
    const json = new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit);
    return (await new Response(json).json()).map((file: Iterable<unknown>) => [...file]);
  } catch {
    if (size > LARGEST_DRAFT_MEGABYTES * 2 ** 20)
      throw new InputError(`its Verilog is over ${LARGEST_DRAFT_MEGABYTES} MB`);
    throw new InputError('it is damaged or cut short; ask for it again, or for the downloaded project');
  }
}
