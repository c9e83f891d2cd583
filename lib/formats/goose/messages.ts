import { Dialogue } from '../common/dialogue';
import { fields, name, objects, string, textOf, timeOf, type Fields } from '../common/fields';
import { addPiece, endPieces, type Pieced } from '../common/pieces';
import type { RunWriter } from '../format';
import { readRequest, readResponse } from './tools';

const SILENT = /^(?:image|redactedThinking|systemNotification|actionRequired|toolConfirmationRequest)$/;
/** Goose says these in the agent's role. */
const GAVE_UP = /^(?:Ran into this error|I've reached the maximum number of actions)/;

function readText(state: Pieced, { role, metadata }: Fields, text: string, talk: Dialogue): void {
  const { userVisible, agentVisible } = fields(metadata);
  if (role === 'assistant' && userVisible !== false && !GAVE_UP.test(text)) return addPiece(state, 'reply', text, talk);
  endPieces(state, talk.run);
  if (role === 'assistant') talk.notice(userVisible === false ? 'system' : 'error', text);
  // After a compaction come a summary and a copy of the last prompt, which only the agent sees.
  else if (userVisible === false && agentVisible !== false) talk.notice('system', text);
  else talk.prompt(text);
}

export function readMessage(state: Pieced, message: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(message.created) });
  for (const part of objects(message.content)) {
    const type = name(part.type) ?? '(no type)';
    if (type === 'text') readText(state, message, textOf(part), talk);
    else if (type === 'thinking' || type === 'reasoning')
      addPiece(state, 'think', string(part.thinking, part.text) ?? '', talk);
    else if (type === 'toolRequest' || type === 'toolResponse') {
      endPieces(state, run);
      (type === 'toolRequest' ? readRequest : readResponse)(part, talk);
    } else if (!SILENT.test(type)) run.unknown(`part/${type}`);
  }
}

/** An export is sorted by the second, and a slow call's request may be stamped later than its response. */
export function withRequestsFirst(messages: Fields[]): Fields[] {
  const idsIn = (message: Fields, type: string): string[] =>
    objects(message.content).flatMap((part) => (part.type === type && name(part.id)) || []);
  const toCome = new Set(messages.flatMap((message) => idsIn(message, 'toolRequest')));
  const early = new Map<string, Fields>();
  return messages.flatMap((message): Fields[] => {
    const awaited = idsIn(message, 'toolResponse').find((id) => toCome.has(id) && !early.has(id));
    if (awaited !== undefined) {
      early.set(awaited, message);
      return [];
    }
    const requested = idsIn(message, 'toolRequest').filter((id) => toCome.delete(id));
    return [message, ...objects(requested.map((id) => early.get(id)))];
  });
}
