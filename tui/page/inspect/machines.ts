// Each state machine as a diagram of its states in a row, with the present one lit and the one before it outlined.

import type { Inspection } from '../../../model/session/protocol.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element, fill, setText } from '../app/dom.ts';
import { drawTransitions } from './transition-arrows.ts';

export function showMachines(board: BoardClient, { machines }: Inspection, before: Inspection | undefined): void {
  const makeMachine = () =>
    element(
      'div',
      { className: 'machine' },
      element('h3'),
      element(
        'div',
        { className: 'diagram' },
        element('canvas', { ariaHidden: 'true' }),
        element('div', { className: 'row' }),
      ),
    );
  const makeState = () => element('button', { type: 'button' });
  byId('machines-card').hidden = machines.length === 0;
  fill(byId('machines'), machines, makeMachine, ({ children: [title, diagram] }, machine, m) => {
    const { path, states, codes, value } = machine;
    const previous = before?.machines[m].value;
    const [arrows, row] = diagram.children;
    setText(title, path);
    fill(row, states, makeState, (button, state, n) => {
      setText(button, state);
      button.ariaCurrent = String(codes[n] === value);
      button.classList.toggle('previous', codes[n] !== value && codes[n] === previous);
      button.onclick = () => board.send({ type: 'until', signal: path, value: codes[n] });
    });
    drawTransitions(arrows as HTMLCanvasElement, row as HTMLElement, machine);
  });
}
