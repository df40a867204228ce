// All that the served page and the playground share: playing, and looking inside.

import type { ChipName } from '../../../model/game/chips.ts';
import { mountInspector } from '../inspect/inspector.ts';
import { mountBanner } from '../play/banner.ts';
import { mountButtons } from '../play/button-pad.ts';
import { mountChipChooser } from '../play/chip-chooser.ts';
import { mountClockControls } from '../play/clock-controls.ts';
import { mountPanel } from '../play/led-panel.ts';
import { mountMeters } from '../play/meters.ts';
import { mountPinLights } from '../play/pin-lights.ts';
import { mountSpeaker } from '../play/speaker.ts';
import { mountWelcome } from '../play/welcome.ts';
import type { BoardClient } from './board-client.ts';
import { mountKeyboard } from './keyboard.ts';
import { notify } from './notices.ts';
import type { Setting } from './setting.ts';
import { mountTabs } from './tabs.ts';
import type { ScriptFile } from './user-files.ts';

export interface BackEnd {
  readonly board: BoardClient;
  /** The chip that the header names. */
  readonly chip: Setting<ChipName>;
  chooseChip(chip: ChipName): void;
  /** Called when the user asks to play from the first screen. */
  play(): void;
  openScript(script: ScriptFile): Promise<void> | void;
}

export function mountApp(backEnd: BackEnd): void {
  const { board } = backEnd;
  mountTabs();
  mountWelcome(board, backEnd.play);
  mountChipChooser(board, backEnd.chip, backEnd.chooseChip);
  mountPanel(board);
  mountMeters(board);
  mountBanner(board);
  mountButtons(board);
  mountPinLights(board);
  mountClockControls(board);
  mountSpeaker(board);
  mountInspector(board, backEnd.openScript);
  mountKeyboard(board);
  // Waves are refused only when the chip has changed under the request, and then they are asked for again.
  board.on('error', ({ message, command }) => command !== 'waves' && notify(message));
}
