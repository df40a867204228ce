import type { Inspection, Unit, View } from '../../model/session/protocol.ts';

/** What one viewer keeps for itself. All that concerns the board is in the `View`, and shared. */
export interface ViewerState {
  view: View;
  /** The inspection before the last step, so that what the step changed can be marked. */
  before?: Inspection;
  inspector: boolean;
  xray: boolean;
  unit: Unit;
  /** A terminal reports no key release, so the user says beforehand that the next button is to stay down. */
  holdsNext?: boolean;
  /** These two count key presses, and are wrapped or clamped by whatever draws them. */
  zoom: number;
  scroll: number;
  memory: MemoryPlace;
  dialog?: { kind: 'help' | 'messages' } | { kind: 'until'; text: string } | { kind: 'chip'; choice: number };
  resumesAfterDialog?: boolean;
  message?: { text: string; isError: boolean };
  /** Why there is no connection, while there is none. */
  lost?: string;
  readonly isRecording: boolean;
}

/** Which memory is shown first, and which part of it. */
export interface MemoryPlace {
  /** It counts key presses, and is wrapped by whatever uses it. */
  readonly index: number;
  /** The address that the user has scrolled to. Until there is one, the rows about the pointers are shown. */
  top?: number;
  /** How the memory was last drawn. */
  drawn?: { readonly top: number; readonly perRow: number; readonly rows: number };
}

export function firstState(view: View, isRecording: boolean): ViewerState {
  const unit = view.game ? 'move' : 'cycle';
  return { view, inspector: false, xray: false, unit, zoom: 0, scroll: 0, memory: { index: 0 }, isRecording };
}
