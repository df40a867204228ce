import { DesignError } from '../../model/errors.ts';
import { getChip } from '../../model/game/chips.ts';
import { modelText } from '../../model/verify/proof/model-text.ts';

/** Both builds of the original chip as text, or undefined if the kit refuses their description. */
export function circuitText(): string | undefined {
  try {
    const designs = ['datasheet', 'silicon'].map((name) => getChip(name).design);
    return designs.map((design) => modelText(design, 'model') + design.registers.map(({ reset }) => reset)).join('\n');
  } catch (error) {
    if (error instanceof DesignError) return undefined;
    throw error;
  }
}
