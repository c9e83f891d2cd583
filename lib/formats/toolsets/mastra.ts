// The tools of a Mastra workspace. They answer in plain text, and mark no failure as an error.

import { actionOf } from '../common/actions';
import type { Ending, Toolset } from './toolset';

/** The common names of those that have others. */
const ALIKE: Partial<Record<string, string>> = {
  get_process_output: 'bash_output',
  kill_process: 'kill_shell',
  ast_edit: 'edit',
  delete: 'delete_file',
};

const STARTED = /^Started background process \(PID: ([^\s)]+)\)/;
const EXIT = /(?:^|\n)Exit code: (-?\d+)$/;
const CUT = /^\[(?:showing last \d|(?:\.\.\.)?output truncated|std(?:out|err): the first \d)/m;
const UNCHANGED = /^(?:The specified text|Cannot |Error|File not found|No changes made|Unsupported file|@ast-grep)/;

function withoutLabels(text: string): string {
  if (/^\(no output(?: yet)?\)$/.test(text)) return '';
  if (!text.startsWith('stdout:\n')) return text.replace(/^stderr:\n/, '');
  return text.slice('stdout:\n'.length).replace('\n\nstderr:\n', '\n');
}

function commandEnding(text: string, jobId?: string): Partial<Ending> {
  const started = STARTED.exec(text)?.[1];
  if (started) return { status: 'running', jobId: started, output: '' };
  if (jobId && /^(?:Process \S+ (?:has been killed|was not found)|No background process found)/.test(text))
    return { status: 'interrupted', jobId, output: '' };
  const tail = text.slice(-400);
  const exit = EXIT.exec(tail);
  // An early version's answer, or a fault's: neither says by its silence that all went well.
  if (!exit && /^(?:\{"|Error: )/.test(text)) return { jobId };
  const output = withoutLabels(exit ? text.slice(0, -exit[0].length) : text);
  const printed = { jobId, output, truncated: CUT.test(output) || undefined };
  // Only a poll is told of a code of zero.
  if (!exit) return jobId ? { status: 'running', ...printed } : { status: 'ok', exitCode: 0, ...printed };
  const exitCode = Number(exit[1]);
  if (/^Process timed out after \d/m.test(tail)) return { status: 'timeout', ...printed };
  if (exitCode < 0 || /^(?:Command|Process) aborted: /m.test(tail)) return { status: 'interrupted', ...printed };
  return { status: exitCode ? 'error' : 'ok', exitCode, ...printed };
}

export const mastra: Toolset = {
  tools:
    /^mastra_workspace_(execute_command|get_process_output|kill_process|(?:read|write|edit)_file|ast_edit|apply_patch|delete)$/,
  action: (tool, args) => actionOf(ALIKE[tool] ?? tool, args),
  ending(text, kind, jobId) {
    if (kind === 'shell' || kind === 'poll') return commandEnding(text, jobId);
    return kind === 'edit' && UNCHANGED.test(text) ? { status: 'error' } : {};
  },
};
