// What a client works out by comparing one view with the next.

import type { Inspection, View } from './protocol.ts';

/** It differs for each board that a session makes, and for each session. */
export function boardIdOf({ sessionId, boardNumber }: View): string {
  return `${sessionId} ${boardNumber}`;
}

/** Remembers the inspection before the last step, so that what the step changed can be marked. */
export class LastStep {
  private shown: View | undefined;
  private before: Inspection | undefined;

  /** To be told of every view. It gives nothing unless the clock was stopped both before and after the step. */
  inspectionBefore(view: View): Inspection | undefined {
    const { shown } = this;
    if (!view.paused || !shown?.paused || boardIdOf(shown) !== boardIdOf(view)) this.before = undefined;
    else if (view.cycle !== shown.cycle) this.before = shown.inspection;
    this.shown = view;
    return this.before;
  }
}
