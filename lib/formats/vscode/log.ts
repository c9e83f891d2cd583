// VS Code saves a chat as its state at one time (kind 0), and then as changes to what stands at a path `k`:
// a new value (1), more items for a list after it is cut to `i` (2), and a deletion (3).
import { fields, integer, name, objects, type Fields } from '../common/fields';
import type { RunWriter } from '../format';
import { CHAT_FIELDS, chatOf, listOf, REQUEST_FIELDS, requestOf, textOfMessage } from './request';
import type { Chat, Request } from './request';
import { outcomeOf } from './rounds';

export interface ChatLog {
  chat: Chat;
}

export const startLog = (): ChatLog => ({ chat: chatOf({}) });

function change<Item>(list: Item[], { kind, i }: Fields, items: Item[]): void {
  const kept = kind === 2 ? (integer(i) ?? list.length) : 0;
  list.length = Math.max(0, Math.min(kept, list.length));
  for (const item of items) list.push(item);
}

function changeRequest(request: Request, [field, inner]: unknown[], entry: Fields): void {
  if (field === 'response' && inner === undefined) change(request.parts, entry, listOf(entry.v));
  else if (field === 'result' && inner === undefined) request.outcome = outcomeOf(entry.v);
  else if (field === 'message' && (inner ?? 'text') === 'text') request.text = textOfMessage(entry.v);
  else if (REQUEST_FIELDS.includes(field as string) && inner === undefined) request.facts[field as string] = entry.v;
}

export function applyEntry(log: ChatLog, entry: Fields, run: RunWriter): void {
  const { kind, k, v } = entry;
  if (kind === 0) return void (log.chat = chatOf(fields(v), run.line));
  if (!Array.isArray(k) || (kind !== 1 && kind !== 2 && kind !== 3))
    return run.unknown(`kind/${name(kind) ?? '(none)'}`);
  const [field, index, ...within] = k;
  const { facts, requests } = log.chat;
  if (CHAT_FIELDS.includes(field) && k.length === 1) facts[field] = v;
  if (field !== 'requests') return;
  const added = (): Request[] => objects(listOf(v)).map((request) => requestOf(request, run.line));
  if (index === undefined) return change(requests, entry, added());
  const request = Number.isInteger(index) ? requests[index] : undefined;
  if (!request) return run.problem('This changes a request that the file does not hold, so it was left out.');
  if (within.length > 0) changeRequest(request, within, entry);
  else Object.assign(request, added()[0]);
}
