// What `play` and `serve` start a session on: one of our chips or a user's Verilog, and perhaps a script.

import { type ChipName, getChip } from '../../model/game/chips.ts';
import { chipBehindVerilog, type Script, scriptFor } from '../../model/script.ts';
import { blankScript } from '../../model/session/board-history.ts';
import { readScriptText } from './read-script.ts';
import type { ProjectOptions } from './verilog-project.ts';
import type { WatchedVerilog } from './watched-verilog.ts';

export interface SourceOptions extends ProjectOptions {
  readonly chip?: ChipName;
  readonly rtl?: readonly string[];
  readonly script?: string;
}

interface SessionSource {
  readonly script: Script;
  /** The files that were read, which no output may replace. */
  readonly inputs: readonly string[];
  readonly verilog?: WatchedVerilog;
}

export async function openSource(options: SourceOptions): Promise<SessionSource> {
  const { rtl, script: path } = options;
  const text = path === undefined ? undefined : readScriptText(path);
  const inputs = path === undefined ? [] : [path];
  if (!rtl) return { script: text ? scriptFor(text, options.chip) : blankScript(getChip(options.chip)), inputs };

  const { WatchedVerilog } = await import('./watched-verilog.ts');
  const verilog = await WatchedVerilog.open(rtl, {
    ...options,
    chip: options.chip ?? (text && chipBehindVerilog(text)),
  });
  const { chip, project } = verilog.good;
  return { script: text ? scriptFor(text, chip) : blankScript(chip), inputs: [...inputs, ...project.inputs], verilog };
}
