import { fields } from '../common/fields';
import type { DocumentFormat, RecordFormat } from '../format';
import { readChat } from './chat';
import { applyEntry, startLog, type ChatLog } from './log';
import { chatOf } from './request';

const BASE = {
  id: 'vscode-chat',
  name: 'Copilot in VS Code',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
};

function isChat(value: unknown): boolean {
  const chat = fields(value);
  return Array.isArray(chat.requests) && ('responderUsername' in chat || 'initialLocation' in chat);
}

/** What "Chat: Export Chat" writes, and what VS Code saved before it kept a log. */
const DOCUMENT: DocumentFormat = {
  ...BASE,
  shape: 'document',
  recognise: isChat,
  read: (value, startRun) => readChat(chatOf(value), startRun()),
};

/** Any entry may change any earlier request, so nothing is read before the last. */
const LOG: RecordFormat<ChatLog> = {
  ...BASE,
  shape: 'records',
  recognise: (records) => records.some((record) => fields(record).kind === 0 && isChat(fields(record).v)),
  start: startLog,
  read: applyEntry,
  finish: ({ chat }, run) => readChat(chat, run),
};

export const VSCODE_FORMATS = [LOG, DOCUMENT];
