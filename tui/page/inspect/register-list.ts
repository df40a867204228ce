// Every register, module by module.

import type { Inspection } from '../../../model/session/protocol.ts';
import { formatValue } from '../../../model/session/wording.ts';
import { byId, element, fill, setText } from '../app/dom.ts';

export function showRegisters(now: Inspection, before: Inspection | undefined, pick: (name: string) => void): void {
  const makeModule = () => element('section', {}, element('h3'), element('div'));
  const makeRegister = () => element('button', { type: 'button' }, element('span'), element('b'));
  byId('registers-card').hidden = now.modules.length === 0;
  fill(byId('registers'), now.modules, makeModule, ({ children: [title, list] }, module, m) => {
    setText(title, module.name);
    fill(list, module.registers, makeRegister, (row, register, n) => {
      const name = module.name === 'top' ? register.name : `${module.name}.${register.name}`;
      const old = before?.modules[m].registers[n] ?? register;
      const hasChanged = old.value !== register.value;
      setText(row.children[0], register.name);
      setText(row.children[1], formatValue(register));
      row.classList.toggle('changed', hasChanged);
      row.title = hasChanged ? `${name}, changed from ${formatValue(old)}` : name;
      row.onclick = () => pick(name);
    });
  });
}
