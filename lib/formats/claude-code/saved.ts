import { isObject } from '../../model/json';
import { announcesWork } from '../announcing';
import type { Place } from '../common/dialogue';
import { fields, string, timeOf, type Fields } from '../common/fields';
import { packIds, seenBefore } from '../common/recent-ids';
import type { RecordFormat, RunWriter } from '../format';
import { isDistinctive } from '../run/moments';
import { LateCopies } from './late-copies';
import { blocksOf, readAssistant, readUser, wordsIn } from './messages';
import { endedOnResult, isWorking, settleCommand, settleStop, startClaude, type ClaudeState } from './state';
import { CLAUDE_CODE_SUBAGENTS } from './subagents';
import { readUserText } from './user-text';
import { isAtLeast, omitsExitCodes } from './version';

const BOOKKEEPING = new Set(
  `file-history-snapshot file-history-delta last-prompt permission-mode mode pr-link agent-name agent-color tag
  agent-setting attribution-snapshot content-replacement worktree-state task-summary bridge-session relocated
  speculation-accept fork-context-ref api-request api-request-blob api-request-route api-request-shape atis-latch
  call-started cost-state tools-used frame-link`.split(/\s+/),
);
const OTHER_TYPES = ['summary', 'queue-operation', 'custom-title', 'ai-title', 'progress', 'attachment', 'system'];

function begin(state: ClaudeState, run: RunWriter, record: Fields): void {
  state.begun = true;
  state.folder = string(record.cwd);
  state.isSubagent ||= record.isSidechain === true;
  state.marksStops = typeof record.version === 'string' && isAtLeast(record.version, 2, 1, 92);
  state.omitsExitCodes = omitsExitCodes(record.version);
  const ids = [record.sessionId, state.isSubagent && record.agentId].filter((id) => typeof id === 'string');
  run.describe({ nativeId: ids.join('/'), cwd: state.folder, persistentShell: true });
}

/** A resumed or compacted run can write earlier records again. */
function isRepeat({ seen }: ClaudeState, uuid: unknown): boolean {
  return typeof uuid === 'string' && isDistinctive(uuid) && seenBefore(seen, uuid);
}

/** Version 1 keeps subagents in their parent's file, without ids: each is a chain of `parentUuid` from its brief. */
function sidechainOf({ sidechains }: ClaudeState, record: Fields): string {
  const uuid = string(record.uuid) ?? '';
  const known = sidechains.get(string(record.parentUuid) ?? '');
  const agent = string(record.agentId) ?? known ?? (uuid.slice(0, 8) || 'subagent');
  if (!known && record.type === 'user') sidechains.set(wordsIn(blocksOf(fields(record.message).content)), agent);
  if (uuid && !record.agentId) sidechains.set(uuid, agent);
  return agent;
}

function placeOf(state: ClaudeState, run: RunWriter, record: Fields): Place {
  const { timestamp } = record;
  const at =
    typeof timestamp === 'string' && timestamp[10] === 'T' && timestamp[23] === 'Z' ? timestamp : timeOf(timestamp);
  const agent = record.isSidechain === true && !state.isSubagent ? sidechainOf(state, record) : undefined;
  return { at, agent, line: run.line };
}

function readMessage(state: ClaudeState, run: RunWriter, record: Fields, agent?: string, folder?: string): void {
  if (isRepeat(state, record.uuid)) return;
  if (!isObject(record.message)) return run.unknown(`${String(record.type)} without message`);
  if (!state.begun) begin(state, run, record);
  const place = placeOf(state, run, record);
  place.agent ??= agent;
  if (place.agent && state.subagentFiles.includes(place.agent)) return;
  if (place.agent) settleStop(state, run, false);
  if (record.type === 'user') readUser(state, run, place, record);
  else readAssistant(state, run, place, record, folder);
}

function readProgress(state: ClaudeState, run: RunWriter, progress: Fields): void {
  const data = fields(progress.data);
  if (data.hookEvent === 'Stop') state.ended ||= state.last === 'reply' || state.last === 'thinking';
  // Some versions copy a subagent's messages here. Without its own file, they are all that there is of it.
  if (data.type === 'agent_progress' && typeof data.agentId === 'string' && state.begun) {
    const record = fields(data.message);
    if (record.type === 'user' || record.type === 'assistant')
      readMessage(state, run, record, data.agentId, string(progress.cwd));
  }
}

function readSystem(state: ClaudeState, run: RunWriter, record: Fields): void {
  if (record.isSidechain === true && !state.isSubagent) return void sidechainOf(state, record);
  if (record.subtype === 'stop_hook_summary' || record.subtype === 'turn_duration') {
    if (isRepeat(state, record.uuid)) return;
    state.hasMarked = true;
    state.ended ||= state.last === 'reply' || state.last === 'thinking' || state.last === 'result';
    // A duration is also written when a team's last member finishes, so after a result the next record decides.
    if (record.subtype !== 'turn_duration' || !endedOnResult(state)) settleStop(state, run, false);
  } else if (record.subtype === 'compact_boundary') {
    // An automatic compaction can fall between a reply and its call.
    settleStop(state, run, fields(record.compactMetadata).trigger === 'manual');
  } else if (record.subtype === 'local_command' && state.command && string(record.content)?.startsWith('<local-')) {
    state.command.printed ??= '';
  }
}

function readQueued(state: ClaudeState, run: RunWriter, record: Fields, content: unknown, about: Fields): void {
  const text = wordsIn(blocksOf(content));
  if (text !== state.lastQueued) readUserText(state, run, placeOf(state, run, record), text, about, true);
  state.lastQueued = record.type === 'queue-operation' ? text : undefined;
}

function readQueue(state: ClaudeState, run: RunWriter, record: Fields): void {
  if (!state.begun) state.openedAt ??= timeOf(record.timestamp);
  if (record.operation === 'enqueue') return void state.queue.push(wordsIn(blocksOf(record.content)));
  const text = state.queue.shift();
  if (record.operation === 'popAll') state.queue = [];
  // Later versions write an attachment for it.
  const handedOver = record.operation === 'remove' && !state.marksStops && isWorking(state) && state.last !== 'reply';
  if (handedOver && text && !endedOnResult(state)) readQueued(state, run, record, string(record.content) ?? text, {});
}

const HOOK_NOTES = new Set(['hook_additional_context', 'hook_blocking_error']);

function readAttachment(state: ClaudeState, run: RunWriter, record: Fields): void {
  const attachment = fields(record.attachment);
  const { type } = attachment;
  if (type !== 'queued_command' && type !== 'edited_text_file' && !HOOK_NOTES.has(type as string)) return;
  if (isRepeat(state, record.uuid)) return;
  if (!state.begun) begin(state, run, record);
  if (type === 'queued_command') return readQueued(state, run, record, attachment.prompt, attachment);
  const place = placeOf(state, run, record);
  const atStop = attachment.hookEvent === 'Stop';
  state.ended ||= atStop && state.last === 'reply';
  settleStop(state, run, false);
  if (type === 'edited_text_file') {
    return run.emit({ type: 'notice', ...place, source: 'file-changed', text: string(attachment.filename) ?? '' });
  }
  // A Stop hook's block comes as a message too, and what a hook says as a run starts is part of its setup.
  if ((atStop && type === 'hook_blocking_error') || attachment.hookEvent === 'SessionStart') return;
  const text = [attachment.content ?? fields(attachment.blockingError).blockingError]
    .flat()
    .filter((part) => typeof part === 'string')
    .join('\n');
  if (text) run.emit({ type: 'notice', ...place, source: atStop ? 'stop-hook' : 'hook', text });
}

function read(state: ClaudeState, record: Fields, run: RunWriter): void {
  const { type } = record;
  switch (type) {
    case 'user':
    case 'assistant':
      return readMessage(state, run, record);
    case 'progress':
      return readProgress(state, run, record);
    case 'system':
      return readSystem(state, run, record);
    case 'attachment':
      return readAttachment(state, run, record);
    case 'queue-operation':
      return readQueue(state, run, record);
    case 'custom-title':
      return run.describe({ title: string(record.customTitle) });
    // A summary may be of another run, and a made-up title says less than the prompt.
    case 'summary':
    case 'ai-title':
      return;
    default:
      if (!BOOKKEEPING.has(type as string)) run.unknown(string(type) ?? '(no type)');
  }
}

function isMessage(record: Fields): boolean {
  const { type, message } = record;
  if (
    (type !== 'user' && type !== 'assistant') ||
    !isObject(message) ||
    ('session_id' in record && !('sessionId' in record))
  )
    return false;
  return 'content' in message && ('sessionId' in record || 'parentUuid' in record || 'uuid' in record);
}

const isAside = ({ type, sessionId, leafUuid, snapshot }: Fields): boolean =>
  (BOOKKEEPING.has(type as string) || OTHER_TYPES.includes(type as string)) &&
  Boolean(sessionId ?? leafUuid ?? snapshot);

/** The files that Claude Code keeps under `~/.claude/projects`. */
export const CLAUDE_CODE: RecordFormat<ClaudeState> = {
  id: 'claude-code',
  name: 'Claude Code',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  recognise(values) {
    const records = values.map(fields);
    return records.some(isMessage) || (records.length > 0 && records.every(isAside));
  },
  start: startClaude,
  read,
  pack: (state) => packIds(state.seen),
  finish(state, run, whole) {
    // Older versions mark no stop. A file seldom ends between a reply and its call, and the reply mostly shows it.
    settleStop(state, run, whole && !state.marksStops && !announcesWork(state.lastReply));
    if (state.command?.printed !== undefined) settleCommand(state, run, false);
  },
  order: () => new LateCopies(),
  subagents: CLAUDE_CODE_SUBAGENTS,
};
