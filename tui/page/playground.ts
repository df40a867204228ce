// The page with a board of its own and an editor. It is plain files, and needs nothing of the server that sends them.

import { InputError } from '../../model/errors.ts';
import { ScriptText } from '../../model/formats/script.ts';
import { wordsFor } from '../../model/session/wording.ts';
import { formatDiagnostic } from '../../model/verilog/diagnostic.ts';
import { mountApp } from './app/app.ts';
import { BoardClient } from './app/board-client.ts';
import { byId, setText } from './app/dom.ts';
import { notify, reporting } from './app/notices.ts';
import { Setting } from './app/setting.ts';
import { currentTab } from './app/tabs.ts';
import type { ScriptFile } from './app/user-files.ts';
import { mountCompare } from './compare/compare-panel.ts';
import { Builder } from './edit/builder.ts';
import { isOriginalChip, originalChips } from './edit/draft.ts';
import { chooseChip, draft, guardDrafts, replaceDraft } from './edit/draft-store.ts';
import { readFragment } from './edit/fragment.ts';
import { BoardLink } from './links/board-link.ts';

const board = new BoardClient();
const link = new BoardLink(board);
const chip = new Setting(draft.value.chip);

document.body.classList.add('playground');
mountApp({ board, chip, chooseChip, openScript, play: () => board.send({ type: 'resume' }) });
mountCompare(link);
guardDrafts();

const builder = new Builder(link);
draft.follow((current) => {
  chip.value = current.chip;
});
board.on('view', (view) => {
  byId('edited').hidden = isOriginalChip(view.chip);
  // A project that was opened may have nothing to do with the chip whose place it took.
  setText('chip-title', wordsFor(view.game ? chip.value : view.chip).title);
});

// The editor is most of the page's code, so it is fetched when first shown.
let hasWorkbench = false;
currentTab.follow((tab) => {
  if (tab !== 'change' || hasWorkbench) return;
  hasWorkbench = true;
  import('./edit/workbench.ts').then(
    ({ mountWorkbench }) => mountWorkbench(board, builder),
    () => setText('build-status', 'The editor could not be fetched. Check the connection, and reload the page.'),
  );
});
// Under the editor there is a line for this. Elsewhere the user must still learn why their chip is not the one running.
builder.state.follow((state) => {
  if (currentTab.value === 'change') return;
  if (state.type === 'failed') notify(`Your edits are not running: ${formatDiagnostic(state.error)}`);
  else if (state.type === 'fetching') notify(`Fetching Yosys to run your edits: ${Math.round(100 * state.fraction)}%`);
  else if (state.type === 'running') notify('Your edited Verilog is on the board.');
});

/** A script runs on the chip that it names, with the user's edits to that chip. */
async function openScript(script: ScriptFile): Promise<void> {
  const named = new ScriptText([script.text], script.file, originalChips()).namedChip()?.name;
  if (named && isOriginalChip(named) && named !== chip.value) chooseChip(named);
  await builder.settled;
  const error = await link.load({ ...builder.design, script });
  if (error) notify(formatDiagnostic(error));
}

/** The fragment is cleared once it is read, so that a reload brings back the user's later edits and not the link's. */
async function followLink(): Promise<void> {
  const linked = await readFragment(location.hash).catch((error) => {
    throw error instanceof InputError ? new InputError(`This link cannot be opened: ${error.message}.`) : error;
  });
  if (!linked) return;
  const isTaken = linked.draft && (await replaceDraft(linked.draft, "The link's Verilog"));
  if (!isTaken && linked.chip !== chip.value) chooseChip(linked.chip);
  if (linked.tab) currentTab.value = linked.tab;
  history.replaceState(null, '', location.pathname + location.search);
}

addEventListener('hashchange', reporting(followLink));
reporting(followLink)();
