import type { EventOf } from '../../model/event';
import type { Place } from '../common/dialogue';
import { between, enclosed, fields, integer, type Fields } from '../common/fields';
import type { RunWriter } from '../format';
import { inTag, jobStatus } from './results';
import { breakOff, ENDED_EARLY, isWorking, settleCommand, settleStop, type ClaudeState } from './state';

type Source = EventOf<'notice'>['source'];

/** Blocks that the harness, an editor or a wrapper puts around the person's own words. */
const WRAPPERS = [
  'system-reminder',
  'system_instruction',
  'system-instruction',
  'ide_opened_file',
  'ide_selection',
  'ide_diagnostics',
  'local-command-caveat',
  'user-prompt-submit-hook',
  'session-start-hook',
];

const NOT_PROMPTS: [RegExp, Source][] = [
  [/^(?:Subagent)?Stop hook (?:feedback|additional context|blocking error)/, 'stop-hook'],
  [/^\[Request interrupted by user/, 'interrupt'],
  [/^<bash-(?:input|stdout|stderr)>/, 'user-shell'],
  [/^(?:Operation stopped by hook|\w{1,30}(?::[\w-]{1,60})? (?:operation|hook) (?:feedback|blocked|blocking))/, 'hook'],
  [/^<(?:teammate-message|agent-message|cross-session-message|bash-notification|agent-notification)[ >]/, 'task'],
  [
    /^(?:<user-memory-input>|<tick>|Caveat: The messages below were generated|Unknown (?:slash command|skill): )/,
    'system',
  ],
];

/** Not the person's words either. These count towards moments as prompts do, so the two lists cannot be joined. */
const LIKE_PROMPTS: [RegExp, Source][] = [
  [/^Tool loaded\.$/, 'system'],
  [
    /^(?:Another Claude session sent a message:\n|<ci-monitor-event>|\{"task_id":"\w+","(?:tool_use_id|description)":)/,
    'task',
  ],
];

export function ownWords(text: string): string {
  const bare = (rest: string, tag: string): string => enclosed(rest, `<${tag}>`, `</${tag}>`).outside;
  return (text.includes('</') ? WRAPPERS.reduce(bare, text) : text).trim();
}

/** Conductor lists them in a wrapper. With no words beside it, that is all that the agent was asked. */
const attachments = (text: string): string =>
  enclosed(text, '<system_instruction>', '</system_instruction>')
    .inside.map((block) => block.trim())
    .find((block) => block.startsWith('The user has attached these files.')) ?? '';

export const notifiedTasks = (text: string): string[] =>
  enclosed(text, '<task-notification>', '</task-notification>').inside;

export function readTaskNews(
  state: ClaudeState,
  run: RunWriter,
  place: Place,
  { jobId, status, summary, result }: Partial<Record<'jobId' | 'status' | 'summary' | 'result', string>>,
): void {
  run.emit({ type: 'notice', ...place, source: 'task', text: [summary, result].filter(Boolean).join('\n\n') });
  if (!jobId || !status) return;
  // The command's description comes first, and may hold anything.
  const exitCode = integer(/exit code (-?\d+)[^"]{0,80}$/.exec(summary?.slice(-200) ?? '')?.[1]);
  const ending = jobStatus(status, exitCode);
  if (state.jobs.has(jobId) && ending !== 'running') state.jobs.set(jobId, { ended: true, exitCode });
  run.emit({ type: 'job', ...place, jobId, status: ending, output: '', exitCode });
}

function readNotifications(state: ClaudeState, run: RunWriter, place: Place, text: string): void {
  for (const task of notifiedTasks(text)) {
    const [jobId, status, summary] = ['task-id', 'status', 'summary'].map((tag) => inTag(task, tag));
    readTaskNews(state, run, place, { jobId, status, summary, result: between(task, '<result>', '</result>') });
  }
}

/** Whether the text was part of a slash command. */
function readCommand(state: ClaudeState, run: RunWriter, place: Place, text: string): boolean {
  if (text.startsWith('<local-command-')) {
    const printed = inTag(text, 'local-command-stdout') ?? inTag(text, 'local-command-stderr') ?? '';
    if (state.command) state.command.printed = printed;
    return true;
  }
  if (!text.startsWith('<command-')) return false;
  const name = inTag(text, 'command-name') ?? inTag(text, 'command-message');
  if (name === undefined) return false;
  settleStop(state, run, true);
  settleCommand(state, run, false);
  const words = `/${name.replace(/^\//, '')} ${between(text, '<command-args>', '</command-args>') ?? ''}`;
  state.command = { ...place, text: words.trim() };
  return true;
}

/** Text with the user's role. Much of it is not the user's. `queued` text reached the agent between two steps. */
export function readUserText(
  state: ClaudeState,
  run: RunWriter,
  place: Place,
  raw: string,
  record: Fields,
  queued = false,
): void {
  const own = ownWords(raw);
  const text = own || attachments(raw);
  const main = !place.agent;
  const notifies = (text || raw).includes('<task-notification>') && /^(?:<task-notification>|\[SYSTEM|$)/.test(text);
  if (!notifies && (text === '' || (main && !record.isMeta && readCommand(state, run, place, text)))) return;

  const origin = fields(record.origin).kind;
  const machine = typeof origin === 'string' && !['human', 'channel', 'unclassified'].includes(origin);
  const worded = own ? NOT_PROMPTS.find(([pattern]) => pattern.test(text))?.[1] : 'task';
  const aside = record.isMeta === true || record.isSynthetic === true;
  const source = notifies ? 'task' : (worded ?? (machine ? 'task' : aside ? 'system' : undefined));
  // A skill's body follows its slash command, and a caveat precedes one: neither settles anything.
  if (source === 'system' && (state.command || text.startsWith('Caveat:') || text.startsWith('<command-'))) return;
  if (main) {
    state.ended ||= source === 'stop-hook' && state.last === 'reply';
    if (source === 'interrupt') breakOff(state, run);
    else settleStop(state, run, source !== 'system' && record.isCompactSummary !== true);
    settleCommand(state, run, source === 'interrupt');
  }

  if (notifies) return readNotifications(state, run, place, raw);
  if (record.isCompactSummary === true) return run.emit({ type: 'compaction', ...place, text });
  if (source === 'user-shell') {
    const shown = text.replace('<bash-input>', '$ ').replace(/<\/?bash-(?:input|stdout|stderr)>/g, '');
    return run.emit({ type: 'notice', ...place, source, text: shown });
  }
  if (source) return run.emit({ type: 'notice', ...place, source, text });
  if (!main) return run.emit({ type: 'notice', ...place, source: 'brief', text });

  if (state.last === 'preamble' && !queued)
    run.emit({ type: 'notice', ...place, source: 'interrupt', text: ENDED_EARLY });
  const like = LIKE_PROMPTS.find(([pattern]) => pattern.test(text))?.[1];
  if (state.isSubagent) run.emit({ type: 'notice', ...place, source: 'brief', text });
  else if (like) run.emit({ type: 'notice', ...place, source: like, text, linksAsPrompt: true });
  else run.emit({ type: 'prompt', ...place, text, midTurn: (queued && isWorking(state)) || undefined });
  state.last = 'prompt';
}
