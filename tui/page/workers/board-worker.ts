// The playground's board. It runs in a worker, so that neither the page nor the chip can hold the other up.

import { BUTTONS } from '../../../model/board/buttons.ts';
import { ScriptText } from '../../../model/formats/script.ts';
import { CHIP_NAMES, chipOf, getChip } from '../../../model/game/chips.ts';
import { blankScript } from '../../../model/session/board-history.ts';
import { Session } from '../../../model/session/session.ts';
import { designOf } from '../../../model/verilog/design.ts';
import { diagnosticOf } from './diagnostic-of.ts';
import type { FromBoard, Load, ToBoard } from './worker-messages.ts';

const post = (message: FromBoard): void => postMessage(message);

let board: { session: Session; link: ReturnType<Session['join']> } | undefined;

function load({ chip: name, reading, script: given, at, note }: Load): void {
  // Start and Select are there for any edit, as they are how a touch screen reaches two of the spare inputs.
  const chip = reading ? { ...chipOf(designOf(reading)), buttons: BUTTONS } : getChip(name);
  // A difference may be one that only a spare input shows, so a script may press any pin.
  const presses =
    given && new ScriptText([given.text], given.file, CHIP_NAMES).pressesFor({ ...chip, buttons: BUTTONS });
  const script = { ...blankScript(chip), ...presses };
  if (board) board.session.open(script, { at, note });
  else {
    const session = new Session(script, { at });
    board = { session, link: session.join(post) };
  }
}

addEventListener('message', ({ data }: MessageEvent<ToBoard>) => {
  if (data.type !== 'load') return board?.link.send(data);
  try {
    load(data);
    post({ type: 'loaded' });
  } catch (error) {
    post({ type: 'loaded', error: diagnosticOf(error) });
  }
});
