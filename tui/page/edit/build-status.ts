// The line under the editor, which says what became of the last edit.

import { type Diagnostic, formatDiagnostic } from '../../../model/verilog/diagnostic.ts';
import type { BoardClient } from '../app/board-client.ts';
import { type Action, byId, offer, setText } from '../app/dom.ts';
import type { Builder } from './builder.ts';
import { isOriginalChip } from './draft.ts';

export function mountBuildStatus(board: BoardClient, builder: Builder, show: (place: Diagnostic) => void): void {
  const retry = { label: 'Try again', run: () => builder.rebuild() };
  const stop = { label: 'Stop', run: () => builder.stop() };
  const showing = (place: Diagnostic): Action | undefined =>
    place.file ? { label: 'Show', run: () => show(place) } : undefined;

  function describe(): [text: string, action?: Action] {
    const state = builder.state.value;
    switch (state.type) {
      case 'original':
        return ['Type, and the chip changes. With the clock stopped, point at a signal for its value.'];
      case 'fetching':
        return ['Fetching Yosys, which reads Verilog. The game goes on meanwhile.', stop];
      case 'reading':
        return ['Reading your Verilog…', stop];
      case 'stopped':
        return ['Stopped. Your Verilog is not running.', retry];
      case 'failed':
        return [`${formatDiagnostic(state.error)}. The last good design runs on.`, showing(state.error) ?? retry];
      case 'running': {
        if (board.view && isOriginalChip(board.view.chip)) {
          return ['The original is running.', { label: 'Run yours', run: () => void builder.run(builder.design) }];
        }
        const [first, ...others] = state.warnings;
        if (!first) return ['Your Verilog is running.'];
        const more = others.length > 0 ? ` (and ${others.length} more)` : '';
        return [`Your Verilog is running. Warning: ${formatDiagnostic(first)}${more}`, showing(first)];
      }
    }
  }

  function draw(): void {
    const state = builder.state.value;
    const [text, action] = describe();
    const progress = byId<HTMLProgressElement>('build-progress');
    byId('build').dataset.state = state.type;
    setText('build-status', text);
    offer('build-action', action);
    progress.hidden = state.type !== 'fetching';
    if (state.type === 'fetching') progress.value = state.fraction;
  }
  builder.state.follow(draw);
  board.on('view', draw);
}
