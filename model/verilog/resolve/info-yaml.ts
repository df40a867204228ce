// Tiny Tapeout's info.yaml, which names a project's top module and lists its files in `src`.

import { InputError, printable } from '../../errors.ts';
import { folderOf, joinPath } from './paths.ts';
import type { SourceFiles } from './source-files.ts';

interface Info {
  readonly top: string;
  readonly sources: readonly string[];
}

interface Written {
  readonly project?: { readonly top_module?: unknown; readonly source_files?: unknown };
}

export async function readInfo(files: SourceFiles, path: string): Promise<Info> {
  const refusal = (problem: string): InputError => new InputError(printable(`${path} ${problem}`));
  const { text } = files.open(path);
  // Loading the parser takes as long as all the rest of the resolver's work.
  const { loadAll } = await import('js-yaml');
  let project: Written['project'];
  try {
    // Tiny Tapeout's own tools let a key be repeated, which is what `json` allows.
    project = (loadAll(text, { json: true })[0] as Written | undefined)?.project;
  } catch (error) {
    throw refusal(`is not valid YAML: ${(error as Error).message.replace(/:?\n[\s\S]*/, '')}; correct that`);
  }
  const [top, names] = [project?.top_module, project?.source_files];
  if (!Array.isArray(names) || names.length === 0 || names.some((name) => typeof name !== 'string')) {
    throw refusal('has no list of source_files under project; list the Verilog files of src there');
  }
  if (typeof top !== 'string' || top.trim() === '') throw refusal('has no top_module under project; name it there');
  const sources = names.map((name: string) => {
    const source = joinPath(joinPath(folderOf(path), 'src'), name);
    if (files.fileSystem.kindOf(source) === 'file') return source;
    const cure = name.startsWith('src/')
      ? 'leave out src/, where the names start'
      : 'add the file, or take it off the list';
    throw refusal(`lists ${name}, but there is no ${source}; ${cure}`);
  });
  return { top: top.trim(), sources };
}
