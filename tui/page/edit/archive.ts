// A draft as a download, which is the project that `snake-asic new` writes, and a draft from files that are opened.

import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { InputError, quote } from '../../../model/errors.ts';
import { type ChipName, getChip } from '../../../model/game/chips.ts';
import type { Files } from '../../../model/verilog/project.ts';
import { VERILOG_FILE } from '../../../model/verilog/resolve/listing.ts';
import { folderOf } from '../../../model/verilog/resolve/paths.ts';
import { memoryFileSystem, resolveProject } from '../../../model/verilog/resolve/resolve.ts';
import { starterFiles } from '../../../model/verilog/starter/files.ts';
import { saveFile } from '../app/user-files.ts';
import { checkedDraft, type Draft, LARGEST_DRAFT_MEGABYTES, originalChips, originalOf } from './draft.ts';
import { projectOf } from './draft-project.ts';

/** The files of an archive that Verilog can need. A project's pictures and layouts are never unpacked. */
const SOURCE_FILE = /(\.(s?vh?|hex|mem|dat|bin|txt|inc)|(^|\/)info\.yaml)$/i;
const MOST_UNPACKED_MEGABYTES = 8 * LARGEST_DRAFT_MEGABYTES;
const MOST_UNPACKED_FILES = 1000;

/** It works on Verilog with any fault in it, and leaves out no file, since the download may be the only copy. */
export async function downloadProject(draft: Draft): Promise<void> {
  const { chip, files } = draft;
  const usualTop = getChip(chip).design.name;
  const project = await projectOf(draft, usualTop).catch(() => undefined);
  const top = project?.top ?? usualTop;
  const isIncluded = (path: string): boolean => !!project && path in project.files && !project.sources.includes(path);
  const sources = Object.keys(files).filter((path) => VERILOG_FILE.test(path) && !isIncluded(path));
  // Sources go straight into `src`. A file that they name by its folder has to stay in that folder.
  const entries = Object.entries(files);
  const inFolders = entries.filter(([path]) => path.includes('/') && !sources.includes(path));
  const flat = Object.fromEntries(entries.filter((entry) => !inFolders.includes(entry)));
  const base = sources.some((path) => path.startsWith('src/')) ? '' : 'src/';
  const written = [
    ...Object.entries(starterFiles(chip, { top, sources, files: flat, parameters: {} })),
    ...inFolders.map(([path, text]) => [base + path, text]),
  ];
  const folder = top.replace(/\W/g, '_');
  const zip = zipSync(Object.fromEntries(written.map(([path, text]) => [`${folder}/${path}`, strToU8(text)])));
  saveFile(`${folder}.zip`, zip);
}

/** Loose files join `current` if one has the name of a file of it. Anything else must be a whole project. */
export async function openProject(picked: readonly File[], current: Draft): Promise<Draft> {
  const [first] = picked;
  if (/\.zip$/i.test(first.name)) return draftFrom(unzip(first.name, new Uint8Array(await first.arrayBuffer())));
  const pathOf = (name: string) => Object.keys(current.files).find((path) => `/${path}`.endsWith(`/${name}`));
  const texts = await Promise.all(picked.map(async (file) => [file.name, await file.text()] as const));
  if (!picked.some(({ name }) => pathOf(name))) return draftFrom(Object.fromEntries(texts));
  const replaced = Object.fromEntries(texts.map(([name, text]) => [pathOf(name) ?? name, withUnixLines(text)]));
  return checkedDraft(current.chip, Object.entries({ ...current.files, ...replaced }));
}

function unzip(name: string, zip: Uint8Array): Files {
  let [bytes, count] = [0, 0];
  const filter = (file: { name: string; originalSize: number }): boolean => {
    if (!SOURCE_FILE.test(file.name) || /(^|\/)(\.|__MACOSX)/.test(file.name)) return false;
    bytes += file.originalSize;
    if (bytes <= MOST_UNPACKED_MEGABYTES * 2 ** 20 && ++count <= MOST_UNPACKED_FILES) return true;
    const limits = `${MOST_UNPACKED_FILES} source files or ${MOST_UNPACKED_MEGABYTES} MB`;
    throw new InputError(`${quote(name)} holds more than ${limits}; open only its Verilog files`);
  };
  try {
    return Object.fromEntries(
      Object.entries(unzipSync(zip, { filter })).map(([path, data]) => [path, strFromU8(data)]),
    );
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${quote(name)} is not a zip file, or is damaged`);
  }
}

async function draftFrom(all: Files): Promise<Draft> {
  if (!Object.keys(all).some((path) => VERILOG_FILE.test(path))) {
    throw new InputError('there is no .v or .sv file in it; open a zipped project, or Verilog files');
  }
  const [info] = Object.keys(all)
    .filter((path) => `/${path}`.endsWith('/info.yaml'))
    .sort((one, other) => one.length - other.length);
  const paths = await neededPaths(all, info);
  let shared = folderOf(paths[0]);
  while (shared !== '.' && !paths.every((path) => path.startsWith(`${shared}/`))) shared = folderOf(shared);
  // A name such as "../src/a.v" is found only if the folder keeps its own name.
  if (/(^|\/)src$/.test(shared) && paths.some((path) => all[path].includes('"../'))) shared = folderOf(shared);
  const files = paths.map((path) => [shared === '.' ? path : path.slice(shared.length + 1), withUnixLines(all[path])]);
  return checkedDraft(nearestChip(files.map(([, text]) => text)), files as [string, string][]);
}

/** Verilog with a fault in it opens too, so that it can be mended here: then all of `src` is taken, or all there is. */
async function neededPaths(all: Files, info: string | undefined): Promise<string[]> {
  try {
    const { inputs, files } = await resolveProject(memoryFileSystem(all), { paths: [info ?? '.'] });
    return info ? inputs.filter((path) => path !== info) : Object.keys(files);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const sources = Object.keys(all).filter((path) => !path.endsWith('.yaml'));
    const inSrc = sources.filter((path) => /(^|\/)src\//.test(path));
    return inSrc.length > 0 ? inSrc : sources;
  }
}

/** The chip of whose lines the fewest are missing. It is the one that Compare takes for the original. */
function nearestChip(texts: readonly string[]): ChipName {
  const linesOf = (each: readonly string[]): string[] => each.flatMap((text) => text.split('\n'));
  const lines = new Set(linesOf(texts));
  const missing = (chip: ChipName): number =>
    linesOf(Object.values(originalOf(chip).files)).filter((line) => !lines.has(line)).length;
  return originalChips().sort((one, other) => missing(one) - missing(other))[0];
}

/** The editor ends every line with a line feed, so any other ending would count as an edit. */
function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
