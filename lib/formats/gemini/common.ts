// What Gemini CLI's files, its stream and its fork Qwen Code have in common.

import type { Dialogue } from '../common/dialogue';
import type { Known } from '../common/endings';
import type { Fields } from '../common/fields';

/** A prompt without the contents of its @files. */
export const withoutFiles = (prompt: string): string => prompt.split('\n--- Content from referenced files ---')[0]!;

/** What a saved call's status says. Where the user cancelled it, its text tells a refusal from an interruption. */
export function knownBy(status: unknown, response: Fields, text: string): Known {
  return {
    failed: status === 'error' || 'error' in response,
    ran: status === 'success',
    status: status === 'cancelled' && !text.includes('Reason: User') ? 'interrupted' : undefined,
  };
}

/** The list of background processes is the only place where Gemini CLI gives their exit codes. */
export function readProcesses(list: string, talk: Dialogue): void {
  for (const entry of list.split(/^- \[PID /m).slice(1)) {
    const jobId = /^(\d+)\] EXITED: /.exec(entry)?.[1];
    const code = /` \(Exit Code: (\d+)\)$/.exec(entry.trimEnd().slice(-40))?.[1];
    if (jobId === undefined || code === undefined) continue;
    const exitCode = Number(code);
    talk.job(jobId, { output: '', exitCode });
  }
}

/**
 * Reads a result as a person is shown it, which is what the streams of Gemini CLI and Qwen Code hold. For a command that
 * is its output alone, and how it ended only where it printed nothing.
 */
export function readDisplay(id: string | undefined, text: string, known: Known, talk: Dialogue): void {
  if (talk.kindOf(id) !== 'shell') return talk.result(id, text, known);
  const code = /^Command exited with code: (\d+)$/.exec(text)?.[1];
  if (code) return talk.result(id, '', { exitCode: Number(code) });
  const stopped = /^Command (?:cancelled by user|terminated by signal)/.test(text);
  talk.result(id, text, stopped ? { status: 'interrupted' } : known);
}
