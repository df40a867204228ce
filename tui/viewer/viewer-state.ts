import { unitFor } from '../../model/session/keys.ts';
import type { Command, Inspection, Unit, View, Waves } from '../../model/session/protocol.ts';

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
  /** If there are any, only registers with one of these words in their name are listed. */
  sought: readonly string[];
  /** The signals that the waves show in place of the SPI pins, and the board's last answer about them. */
  followed: readonly string[];
  waves?: Waves;
  dialog?:
    | { kind: 'help' | 'messages' }
    | { kind: 'question'; about: 'until' | 'find' | 'follow'; text: string }
    | { kind: 'chip'; choice: number };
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
  return {
    view,
    inspector: false,
    xray: false,
    unit: unitFor(view, 'move'),
    zoom: 0,
    scroll: 0,
    memory: { index: 0 },
    sought: [],
    followed: [],
    isRecording,
  };
}

/** What keys and dialogs may do to a viewer. */
export interface Controls {
  readonly state: ViewerState;
  send(command: Command): void;
  saveTrace(): void;
  quit(): void;
}
