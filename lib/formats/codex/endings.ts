import type { Action, EventOf } from '../../model/event';
import { decoded, fields, integer, name, string, type Fields } from '../common/fields';

export type Ending = Pick<
  EventOf<'result'>,
  'status' | 'output' | 'exitCode' | 'ended' | 'truncated' | 'jobId' | 'subagent'
>;

const CUT_NOTE = /^(?:Warning: truncated output[^\n]*\n)?(?:Total output lines: \d+\n\n)?/;
export const CUT_MARK = /…\d+ (?:tokens|chars) truncated…|\[\.\.\. omitted \d+ of \d+ lines \.\.\.\]/;
const HEADER = /^(?:Command: |Chunk ID: |Wall time: |Exit code: |Process (?:exited|running) )/;
const NEVER_RAN =
  /^(?:(?:exec command |patch )?rejected|failed to parse function arguments|unsupported (?:custom tool )?call|approval policy|(?:Command|Tool call) blocked|(?:exec_command|write_stdin) failed|execution error|`[^\n]{0,500}` rejected)/;
const ABORTED = /^(?:(?:Wall time: [^\n]*\n)?aborted\b|execution error: Sandbox\(Signal)/;

export function printed(text: string): Pick<Ending, 'output' | 'truncated'> {
  const note = CUT_NOTE.exec(text)![0];
  return { output: text.slice(note.length), truncated: note !== '' || CUT_MARK.test(text) || undefined };
}

export function exited(text: string, exitCode: number | undefined): Ending {
  const body = printed(text);
  if (body.output.startsWith('command timed out after')) return { status: 'timeout', ...body };
  return { status: exitCode ? 'error' : 'ok', exitCode, ...body };
}

/** An answer given as an object: by the oldest `shell` tool, or by a script that prints a whole result. */
export function structuredEnding(answer: Fields): Ending | undefined {
  const { output } = answer;
  const exitCode = integer(answer.exit_code, fields(answer.metadata).exit_code);
  const jobId = name(answer.session_id);
  if (typeof output !== 'string') return undefined;
  if (exitCode !== undefined) return exited(output, exitCode);
  return jobId === undefined ? undefined : { status: 'running', jobId, ...printed(output) };
}

/** Only what stands above `Output:` is read: a program may print the same words. */
function headedEnding(text: string): Ending | undefined {
  const split = HEADER.test(text) ? /\nOutput:(?:\n|$)/.exec(text) : null;
  if (!split) return undefined;
  // The header can begin with the command itself, which may span lines.
  const header = text.slice(Math.max(0, split.index - 200), split.index);
  const output = text.slice(split.index + split[0].length);
  const jobId = /^Process running with session ID (\w+)/m.exec(header)?.[1];
  if (jobId) return { status: 'running', jobId, ...printed(output) };
  const ending = exited(output, integer(/^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1]));
  return header.includes('\nTotal output lines: ') ? { ...ending, truncated: true } : ending;
}

function refusal(text: string): Ending | undefined {
  if (ABORTED.test(text)) return { status: 'interrupted', output: text };
  return NEVER_RAN.test(text) ? { status: 'denied', output: text } : undefined;
}

function commandEnding(text: string): Ending {
  const sandboxed = /^failed in sandbox[^\n]{0,200}?exit code: (\d+)/.exec(text);
  if (sandboxed) return exited(text, Number(sandboxed[1]));
  const structured = text.startsWith('{') ? structuredEnding(fields(decoded(text))) : undefined;
  return structured ?? headedEnding(text) ?? refusal(text) ?? exited(text, undefined);
}

export function endingOf(kind: Action['kind'], text: string): Ending {
  if (kind === 'shell' || kind === 'poll') return commandEnding(text);
  if (kind === 'edit') {
    const { status, output } = commandEnding(text);
    const failed = /^(?:apply_patch verification failed|Failed to|[Ii]nvalid (?:patch|hunk)|error)/.test(output);
    return { status: failed ? 'error' : status, output };
  }
  const refused = refusal(text);
  if (refused || kind !== 'delegate') return refused ?? { status: 'ok', output: text };
  return { status: 'ok', output: text, subagent: { id: string(fields(decoded(text)).agent_id), present: false } };
}
