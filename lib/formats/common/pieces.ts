// Streams give the agent's words in pieces, which are whole at the next record of another kind.

import type { RunWriter } from '../format';
import { Dialogue, type DialogueState, type Place } from './dialogue';

type Kind = 'reply' | 'think';

export interface Pieced {
  dialogue: DialogueState;
  pieces?: { kind: Kind; text: string; place: Place };
}

export function endPieces(state: Pieced, run: RunWriter): void {
  if (!state.pieces) return;
  const { kind, text, place } = state.pieces;
  state.pieces = undefined;
  new Dialogue(state.dialogue, run, place)[kind](text);
}

export function addPiece(state: Pieced, kind: Kind, text: string, { run, place }: Dialogue): void {
  if (state.pieces?.kind !== kind) endPieces(state, run);
  (state.pieces ??= { kind, text: '', place: { ...place, line: run.line } }).text += text;
}
