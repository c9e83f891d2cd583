import type { EventOf, ResultStatus } from '../../model/event';
import { any } from '../../model/text';
import { remember } from '../bounded';
import { between, fields, integer, string, type Fields } from '../common/fields';
import { pluginEnding } from './context-mode';
import type { ClaudeState, OpenCall } from './state';

export type Ending = Pick<
  EventOf<'result'>,
  'status' | 'output' | 'exitCode' | 'ended' | 'truncated' | 'jobId' | 'subagent'
>;

/** A tool's answer: its text, its error flag, and the structured copy that the record may hold beside them. */
export interface Answer {
  text: string;
  failed: boolean;
  detail: Fields;
}

const REFUSED =
  /^(?:<tool_use_error>)?(?:The user doesn't want|Permission (?:to|for) |Claude requested permissions|Cancelled|Sibling tool call|PreToolUse:|Hook |This command requires|Error: Permission|User (?:rejected|denied))/;
/** Why a command was not run, in the words of the versions whose refusals look like failures. */
const KEPT_FROM_RUNNING = any(
  /^(?:\w+ operation blocked by hook:|Blocked by hook|Execution stopped by PreToolUse hook)/,
  /^[^\n]{1,600} was blocked(?:\. For security, | by a deny rule)/,
  /^(?:(?:Git commit message|jq command|Command) contains|Command appears to be) [^\n]*$/,
  /^(?:This (?:Bash )?command|Multiple directory changes|Current permission mode|Permission rule) [^\n]{0,300}requires? approval/,
);
const INTERRUPTED = '[Request interrupted by user';
const IN_BACKGROUND = /^Command (?:running in|did not complete|was manually)[^\n]{0,120}?\bID: (\w+)/;
const HARNESS_NOTE =
  /^(?:Shell cwd was reset to |\[(?:rerun|result-id): \w+\]$|\[This command modified \d+ file|\(Bash completed with no)/;

export function inTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : text.slice(start + tag.length + 2, end);
}

function withoutNotes(text: string): string {
  let output = text;
  for (let notes = 0; notes < 8; notes++) {
    const reminder = output.endsWith('</system-reminder>') || output.endsWith('</system-reminder>\n');
    const start = reminder ? output.lastIndexOf('<system-reminder>') : output.lastIndexOf('\n') + 1;
    if (start < 0 || !(reminder || HARNESS_NOTE.test(output.slice(start, start + 60)))) break;
    output = output.slice(0, start).trimEnd();
  }
  return output;
}

function printed(text: string, detail: Fields): Pick<Ending, 'output' | 'truncated'> {
  if (!text.startsWith('<persisted-output>')) {
    const output = withoutNotes(text);
    const cut = output.length > 5000 && /\[\d+ (?:characters|lines) truncated\]/.test(output);
    return { output, truncated: cut || undefined };
  }
  const whole = withoutNotes([string(detail.stdout), string(detail.stderr)].filter(Boolean).join('\n'));
  if (!whole) return { output: between(text, '):\n', '</persisted-output>') ?? text, truncated: true };
  const size = integer(detail.persistedOutputSize) ?? Infinity;
  return { output: whole, truncated: new TextEncoder().encode(whole).length + 4 < size || undefined };
}

function failedCommand({ text, detail }: Answer, state: ClaudeState): Ending {
  const header = /^(?:Error: )?Exit code (-?\d+)(?:\r?\n|$)/.exec(text);
  const rest = header ? text.slice(header[0].length) : text;
  if (rest.startsWith(INTERRUPTED) || rest.startsWith('Interrupted by user'))
    return { status: 'interrupted', output: rest };
  if (/^(?:Error: )?Command timed out after/.test(rest)) return { status: 'timeout', ...printed(rest, detail) };
  if (rest.includes('<error>Command was aborted')) return { status: 'interrupted', ...printed(rest, detail) };
  if (header) return { status: 'error', exitCode: Number(header[1]), ...printed(rest, detail) };
  const refused = REFUSED.test(text) || KEPT_FROM_RUNNING.test(text) || text.startsWith('<tool_use_error>');
  if (refused || !state.omitsExitCodes) return { status: 'denied', ...printed(text, detail) };
  return { status: 'error', ended: true, ...printed(text, detail) };
}

function command(answer: Answer, call: OpenCall, state: ClaudeState): Ending {
  const { text, detail } = answer;
  const jobId = string(detail.backgroundTaskId, detail.shellId) ?? IN_BACKGROUND.exec(text)?.[1];
  if (jobId) {
    state.jobs.set(jobId, { ended: false });
    return { status: 'running', jobId, output: string(detail.stdout) ?? '' };
  }
  if (answer.failed) return failedCommand(answer, state);
  if (detail.interrupted === true) return { status: 'interrupted', ...printed(text, detail) };
  // Without the structured copy, a tolerated exit code 1 looks just like 0.
  const settled = 'stdout' in detail || !call.tolerant ? 0 : undefined;
  return { status: 'ok', exitCode: detail.returnCodeInterpretation ? 1 : settled, ...printed(text, detail) };
}

export function jobStatus(word: string | undefined, exitCode: number | undefined): ResultStatus {
  if (word === 'killed' || word === 'stopped') return 'interrupted';
  if (word === 'failed' || exitCode) return 'error';
  return word === 'completed' ? 'ok' : 'running';
}

function poll({ text, failed }: Answer, call: OpenCall, state: ClaudeState): Ending {
  const jobId = call.subject!;
  const job = state.jobs.get(jobId);
  if (failed) return { status: REFUSED.test(text) ? 'denied' : 'error', output: text };
  if (call.stops) return { status: 'interrupted', jobId, output: '' };
  const head = text.slice(0, 400);
  const word = inTag(head, 'status');
  if (word === undefined) {
    const output = text.startsWith('<system-reminder>') ? '' : withoutNotes(text).replace(/^ {0,8}\d+[→\t]/gm, '');
    const status = job?.ended ? jobStatus('completed', job.exitCode) : 'running';
    return { status, jobId, output, exitCode: job?.exitCode };
  }
  const exitCode = integer(inTag(head, 'exit_code'));
  const status = jobStatus(word, exitCode);
  if (job && status !== 'running') state.jobs.set(jobId, { ended: true, exitCode });
  const streams = ['output', 'stdout', 'stderr'].map((tag) => between(text, `<${tag}>\n`, `</${tag}>`));
  const output = streams[0] ?? streams.join('');
  return { status, jobId, output, exitCode, truncated: output.startsWith('[Truncated') || undefined };
}

/** The subagent that an answer is from. A subagent's own file has no structured copies, so the text is tried too. */
export function subagentIn({ text, detail }: Pick<Answer, 'text' | 'detail'>): string | undefined {
  return string(detail.agentId) ?? /^agentId: ([\w-]+) \(/m.exec(text.slice(-2000))?.[1];
}

function plain({ text, failed }: Answer): Ending {
  if (!failed) return { status: 'ok', output: text };
  return {
    status: text.startsWith(INTERRUPTED) ? 'interrupted' : REFUSED.test(text) ? 'denied' : 'error',
    output: text,
  };
}

function pluginCommand(answer: Answer, echo: string): Ending {
  const text = withoutNotes(answer.text);
  const ending = pluginEnding(text.startsWith(echo) ? text.slice(echo.length) : text, answer.failed);
  // A fault of the plugin itself says nothing of how the command went.
  return ending ?? { status: REFUSED.test(text) ? 'denied' : 'interrupted', output: text };
}

/** A workflow is a script that starts subagents, and runs in the background. */
function workflow({ text }: Answer, state: ClaudeState): Ending | undefined {
  const jobId = /^Workflow launched in background\. Task ID: (\w+)/.exec(text)?.[1];
  if (jobId === undefined) return undefined;
  const folder = /^Run ID: ([\w-]+)/m.exec(text)?.[1] ?? '';
  remember(state.workflows, jobId, folder);
  return { status: 'running', output: text, jobId, subagent: { present: state.subagentFolders.includes(folder) } };
}

function delegation(answer: Answer, callId: string, call: OpenCall, state: ClaudeState): Ending {
  const ending = plain(answer);
  const inline = state.sidechains.get(callId) ?? state.sidechains.get(call.subject ?? '');
  const id = inline ?? subagentIn(answer);
  const present = inline !== undefined || (id !== undefined && state.subagentFiles.includes(id));
  // One that was refused did nothing, so nothing of it is missing.
  if (ending.status === 'denied' && !id) return ending;
  const launched = answer.detail.status === 'async_launched' || answer.text.startsWith('Async agent launched');
  const jobId = launched ? subagentIn(answer) : undefined;
  return { ...ending, status: launched ? 'running' : ending.status, jobId, subagent: { id, present } };
}

export function endingOf(answer: Answer, callId: string, call: OpenCall, state: ClaudeState): Ending {
  if (call.echo) return pluginCommand(answer, call.echo);
  if (call.kind === 'shell') return command(answer, call, state);
  if (call.kind === 'poll') return poll(answer, call, state);
  if (call.kind !== 'delegate') return plain(answer);
  return workflow(answer, state) ?? delegation(answer, callId, call, state);
}

export function answerOf(block: Fields, detail: unknown): Answer {
  const { content } = block;
  const parts = Array.isArray(content) ? content : undefined;
  const text = parts
    ? parts
        .map((part) => string(part, fields(part).text) ?? (fields(part).type === 'image' ? '[image]' : ''))
        .join('\n')
    : (string(content) ?? '');
  return { text, failed: block.is_error === true, detail: fields(detail) };
}
