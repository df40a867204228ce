// What passes between the page and its workers.

import type { ChipName } from '../../../model/game/chips.ts';
import type { Command, Message } from '../../../model/session/protocol.ts';
import type { Comparison, Progress } from '../../../model/verify/compare/comparison.ts';
import type { Diagnostic } from '../../../model/verilog/diagnostic.ts';
import type { Reading } from '../../../model/verilog/reading.ts';
import type { ScriptFile } from '../app/user-files.ts';
import type { Draft } from '../edit/draft.ts';

/** Powers up a chip: the design that Yosys read, or without one the original. */
export interface Load {
  readonly chip: ChipName;
  readonly reading?: Reading;
  /** The board replays this, and does not wait for presses. */
  readonly script?: ScriptFile;
  /** The board runs to this cycle at once, and stops there. */
  readonly at?: number;
  readonly note?: string;
}

export type ToBoard = Command | ({ readonly type: 'load' } & Load);
/** Each load is answered, in order. After an error, the board is as it was. */
export type FromBoard = Message | { readonly type: 'loaded'; readonly error?: Diagnostic };

export type VerilogJob = { readonly type: 'read' | 'compare'; readonly draft: Draft };
export type ToVerilog = VerilogJob | { readonly type: 'stop' };

export type VerilogProgress =
  | { readonly type: 'fetching'; readonly fraction: number }
  | { readonly type: 'reading' }
  | ({ readonly type: 'comparing' } & Progress);

export type VerilogOutcome =
  | { readonly type: 'done'; readonly reading: Reading; readonly comparison?: Comparison }
  | { readonly type: 'failed'; readonly error: Diagnostic }
  | { readonly type: 'stopped' };
