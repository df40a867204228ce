// Holds a session's board, and puts another in its place: for a change of chip, an opened script or reloaded Verilog.

import { EventList } from '../board/event-list.ts';
import type { WiringOptions } from '../board/wiring.ts';
import { InputError } from '../errors.ts';
import { ScriptText } from '../formats/script.ts';
import { CHIP_NAMES, type Chip, type ChipName, getChip, isChipName } from '../game/chips.ts';
import { type Script, scriptFor } from '../script.ts';
import { BoardHistory, blankScript } from './board-history.ts';
import { RunControl } from './run-control.ts';
import type { Work } from './slice-size.ts';
import { SpeakerEdges } from './speaker-edges.ts';

export interface SlotOptions {
  readonly wiring?: WiringOptions;
  /** It is told of each board's history, the first included, and whether that carries on the game before it. */
  readonly onHistory?: (history: BoardHistory, isSameGame: boolean) => void;
}

export interface OpenOptions {
  /** The board runs to this cycle at once, and stops there. */
  readonly at?: number;
  /** What to say once it has stopped. */
  readonly note?: string;
}

export class BoardSlot {
  control!: RunControl;
  speaker!: SpeakerEdges;
  /** How many boards there have been. */
  boardNumber = 0;
  /** Where a replay was going when it was interrupted, so that the next reload goes there too. */
  unfinishedReplay: { cycle: number; paused: boolean } | undefined;
  /** The last chip given that is not one of ours. */
  private ownChip: Chip | undefined;
  private readonly options: SlotOptions;

  constructor(script: Script, options: SlotOptions) {
    if ((options.wiring?.columns ?? 2) !== 2) {
      throw new InputError('play and serve show a square of 2×2 modules; for other --columns, use "snake-asic run"');
    }
    this.options = options;
    this.mount(script, false);
  }

  get chipNames(): ChipName[] {
    return [...new Set([...(this.ownChip ? [this.ownChip.name] : []), ...CHIP_NAMES])];
  }

  chipNamed(name: ChipName): Chip {
    return name === this.ownChip?.name ? this.ownChip : getChip(name);
  }

  /** Unless a chip is asked for, a user's own design stays in place, and otherwise the script chooses. */
  parse(text: string, file = 'script', asked?: ChipName): Script {
    const { chip } = this.control.history.board;
    const script = new ScriptText([text], file, CHIP_NAMES);
    if (asked !== undefined) return scriptFor(script, this.chipNamed(asked));
    if (chip === this.ownChip || !script.namedChip()) return scriptFor(script, chip);
    return scriptFor(script, script.namedChip()?.name === this.ownChip?.name ? this.ownChip : undefined);
  }

  *open(script: Script, { at, note }: OpenOptions = {}): Work {
    this.mount(script, false);
    if (at !== undefined) yield* this.stopAt(at, note);
  }

  *stopAt(cycle: number, note = ''): Work {
    yield* this.control.seek(cycle);
    if (this.control.history.board.cycle === cycle) this.control.note = note;
  }

  /** With `replay`, the new chip is given the game so far, and ends up at the same cycle, stopped or running. */
  *load(chip: Chip, replay: boolean): Work {
    if (!replay) return yield* this.open(blankScript(chip));
    const older = this.control;
    const { events, end } = older.history.script;
    const goal = this.unfinishedReplay ?? { cycle: Math.min(older.history.board.cycle, end), paused: older.paused };
    const fitting = new EventList();
    for (const event of events) if (chip.buttons.includes(event.button)) fitting.push(event);
    const control = this.mount({ chip, events: fitting, end }, true);
    control.scriptEnd = older.scriptEnd;
    control.buttons.takeHolders(older.buttons);
    this.unfinishedReplay = goal;
    yield* control.seek(goal.cycle);
    if (control.history.board.cycle < goal.cycle) return;
    this.unfinishedReplay = undefined;
    if (!goal.paused) control.resume();
  }

  private mount(script: Script, isSameGame: boolean): RunControl {
    const { chip } = script;
    const history = new BoardHistory(script, this.options.wiring);
    // The first peek compiles the design. If that fails, the old board is still in place.
    history.board.peek('uo_out');
    const control = new RunControl(history);
    control.buttons.autopilot = this.boardNumber > 0 && this.control.buttons.autopilot && chip.insides !== undefined;
    this.control = control;
    this.speaker = new SpeakerEdges(history.board);
    this.boardNumber++;
    this.unfinishedReplay = undefined;
    if (!isChipName(chip.name) || chip !== getChip(chip.name)) this.ownChip = chip;
    this.options.onHistory?.(history, isSameGame);
    return control;
  }
}
