// Compare: runs the comparison in a worker of its own, so that editing and playing go on meanwhile.

import type { Difference } from '../../../model/verify/compare/comparison.ts';
import { formatDiagnostic } from '../../../model/verilog/diagnostic.ts';
import { byId, setText } from '../app/dom.ts';
import { notify } from '../app/notices.ts';
import { currentTab } from '../app/tabs.ts';
import { type Draft, haveSameFiles } from '../edit/draft.ts';
import { draft } from '../edit/draft-store.ts';
import type { BoardLink } from '../links/board-link.ts';
import { VerilogLink } from '../links/verilog-link.ts';
import type { Load, VerilogProgress } from '../workers/worker-messages.ts';
import { comparisonCards } from './comparison-cards.ts';

export function mountCompare(board: BoardLink): void {
  const worker = new VerilogLink();
  const bar = byId<HTMLProgressElement>('compare-progress');
  let compared: Draft | undefined;
  let isRunning = false;

  function showRunning(running: boolean): void {
    isRunning = running;
    bar.hidden = !running;
    bar.removeAttribute('value');
    setText('run-compare', running ? 'Stop' : 'Compare with the original');
    byId('run-compare').classList.toggle('primary', !running);
  }

  function showProgress(progress: VerilogProgress): void {
    if (progress.type === 'reading') bar.removeAttribute('value');
    else bar.value = progress.fraction;
    const loading = progress.type === 'fetching' ? 'Fetching Yosys' : 'Reading your Verilog';
    setText('compare-status', `${progress.type === 'comparing' ? `Comparing: ${progress.activity}` : loading}…`);
  }

  function showStaleness(): void {
    if (isRunning || !compared) return;
    const isStale = compared.chip !== draft.value.chip || !haveSameFiles(compared, draft.value);
    setText('compare-status', isStale ? 'The Verilog has changed since this comparison.' : '');
  }

  async function openGame(design: Load, { script, stopAt }: Difference): Promise<void> {
    const note = 'the difference is just ahead: press Step';
    const error = await board.load({ ...design, script: { text: script, file: 'the difference' }, at: stopAt, note });
    if (error) notify(formatDiagnostic(error));
    else currentTab.value = 'look';
  }

  async function compare(): Promise<void> {
    const asked = draft.value;
    compared = undefined;
    byId('comparison').replaceChildren();
    showRunning(true);
    const outcome = await worker.run({ type: 'compare', draft: asked }, showProgress);
    showRunning(false);
    if (outcome.type === 'stopped') setText('compare-status', 'Stopped.');
    else if (outcome.type === 'failed')
      setText('compare-status', `It cannot be compared: ${formatDiagnostic(outcome.error)}`);
    else if (outcome.comparison) {
      const open = (difference: Difference, isYours: boolean) =>
        openGame({ chip: asked.chip, reading: isYours ? outcome.reading : undefined }, difference);
      byId('comparison').append(...comparisonCards(outcome.comparison, open));
      compared = asked;
      showStaleness();
    }
  }

  byId('run-compare').onclick = () => (isRunning ? worker.askToStop() : compare());
  draft.follow(showStaleness);
}
