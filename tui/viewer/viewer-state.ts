import type { Inspection, Unit, View } from '../../model/session/protocol.ts';

/** What one viewer keeps for itself. All that concerns the board is in the `View`, and shared. */
export interface ViewerState {
  view: View;
  /** The inspection before the last step, so that what the step changed can be marked. */
  before?: Inspection;
  inspector: boolean;
  xray: boolean;
  unit: Unit;
  /** These three count key presses, and are wrapped or clamped by whatever draws them. */
  zoom: number;
  memory: number;
  scroll: number;
  dialog?: { kind: 'help' } | { kind: 'until'; text: string } | { kind: 'chip'; choice: number };
  resumesAfterDialog?: boolean;
  message?: { text: string; isError: boolean };
  /** Why there is no connection, while there is none. */
  lost?: string;
  readonly isRecording: boolean;
}
