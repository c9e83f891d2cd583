import type { Action, EventDraft, EventOf, FileChange } from '../../model/event';
import { NOTICE_SOURCES, RESULT_STATUSES } from '../../model/words';
import { fields, integer, name, outputOf, string, timeOf, type Fields } from '../common/fields';

function needed(from: Fields, key: string): string {
  const value = from[key];
  if (typeof value !== 'string') throw new Error(`"${key}" must be a string`);
  return value;
}

function oneOf<Word extends string>(from: Fields, key: string, words: readonly Word[]): Word | undefined {
  if (from[key] === undefined || from[key] === null) return undefined;
  const word = words.find((candidate) => candidate === string(from[key])?.trim().toLowerCase());
  if (!word) throw new Error(`"${key}" must be one of ${words.join(', ')}`);
  return word;
}

export function typeOf(event: Fields): string | undefined {
  return string(event.type)?.trim().toLowerCase();
}

const flag = (value: unknown): true | undefined => value === true || undefined;

function changeOf(from: Fields): FileChange {
  const op = oneOf(from, 'op', ['create', 'update', 'delete']) ?? 'update';
  return {
    path: needed(from, 'path'),
    op,
    before: string(from.before),
    after: string(from.after),
    patch: string(from.patch),
  };
}

function actionOf(from: Fields): Action {
  const kind = oneOf(from, 'kind', ['shell', 'edit', 'poll', 'read', 'delegate', 'other']);
  switch (kind) {
    case 'shell': {
      const dialect = oneOf(from, 'dialect', ['bash', 'powershell']);
      return {
        kind,
        command: needed(from, 'command'),
        cwd: string(from.cwd),
        dialect,
        background: flag(from.background),
        elevated: flag(from.elevated),
      };
    }
    case 'edit':
      if (!Array.isArray(from.changes)) throw new Error('"changes" must be a list');
      return { kind, changes: from.changes.map((change) => changeOf(fields(change))) };
    case 'poll':
      return { kind, jobId: name(from.jobId) ?? needed(from, 'jobId'), input: string(from.input) };
    case 'read':
      return { kind, path: needed(from, 'path') };
    case 'delegate':
      return { kind, prompt: needed(from, 'prompt') };
    case 'other':
      return { kind, input: outputOf(from.input) };
    case undefined:
      throw new Error('"action" must have a "kind"');
  }
}

function endingOf(from: Fields): Pick<EventOf<'job'>, 'status' | 'output' | 'exitCode' | 'ended' | 'truncated'> {
  const exitCode = integer(from.exitCode);
  if (exitCode === undefined && (from.exitCode ?? undefined) !== undefined) {
    throw new Error('"exitCode" must be a whole number');
  }
  const status = oneOf(from, 'status', RESULT_STATUSES) ?? (exitCode ? 'error' : 'ok');
  return { status, output: outputOf(from.output), exitCode, ended: flag(from.ended), truncated: flag(from.truncated) };
}

/** The events that one written event stands for: none for an unknown type. A malformed one throws. */
export function eventsOf(from: Fields, madeUpId: string): EventDraft[] {
  const place = { at: timeOf(from.at), agent: name(from.agent) };
  const call = (action: Action, callId: string): EventDraft => ({
    type: 'call',
    ...place,
    callId,
    tool: name(from.tool) ?? action.kind,
    action,
  });
  const result = (callId: string): EventDraft => {
    const { id, present } = fields(from.subagent);
    const subagent = typeof present === 'boolean' ? { id: name(id), present } : undefined;
    return { type: 'result', ...place, callId, ...endingOf(from), jobId: name(from.jobId), subagent };
  };
  const pair = (action: Action, callId = name(from.callId) ?? madeUpId): EventDraft[] => [
    call(action, callId),
    result(callId),
  ];

  const type = typeOf(from);
  switch (type) {
    case 'prompt':
      return [{ type, ...place, text: needed(from, 'text'), midTurn: flag(from.midTurn) }];
    case 'notice':
      return [
        { type, ...place, source: oneOf(from, 'source', NOTICE_SOURCES) ?? 'system', text: needed(from, 'text') },
      ];
    case 'thinking':
    case 'reply':
    case 'compaction':
      return [{ type, ...place, text: needed(from, 'text') }];
    case 'call':
      return [call(actionOf(fields(from.action)), name(from.callId) ?? '')];
    case 'result':
      return [result(name(from.callId) ?? '')];
    case 'job':
      return [{ type, ...place, jobId: name(from.jobId) ?? needed(from, 'jobId'), ...endingOf(from) }];
    case 'stop': {
      const stop: EventDraft = { type, ...place, inferred: flag(from.inferred) };
      return typeof from.text === 'string' ? [{ type: 'reply', ...place, text: from.text }, stop] : [stop];
    }
    case 'shell':
      return pair(actionOf({ ...from, kind: 'shell' }));
    case 'edit':
      return pair({ kind: 'edit', changes: [changeOf(from)] });
    default:
      return [];
  }
}
