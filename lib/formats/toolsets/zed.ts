// Up to version 0.16, the adapter that runs Claude Code inside Zed and other editors gives it the editor's own tools.

import type { Action } from '../../model/event';
import { actionOf } from '../common/actions';
import type { Fields } from '../common/fields';
import type { Ending, Toolset } from './toolset';

const HEADER =
  /^(Interrupted by the user\. |Killed\. |Timed out\. )?(?:Exited with code (-?\d+)\.)?(?:Signal `\w+`\. )?(Final|New) output:(?:\n\n|$)/;
const STARTED = /^Command started in background with id: (\S+)/;
const CUT = /\n\nCommand output was too long, so it was truncated to \d+ bytes\.$/;
/** Early versions do not mark these as errors. */
const FAILED = /^(?:\w+ file failed: |The user has left the building)/;

function action(tool: string, args: Fields, project?: string): Action | undefined {
  // Early versions have other names for a path and a job. Each command gets a new terminal in the project's folder.
  return actionOf(tool, { path: args.abs_path, handle: args.id, cwd: project, ...args });
}

function terminal(text: string, jobId?: string): Partial<Ending> {
  const started = STARTED.exec(text)?.[1];
  if (started) return { status: 'running', jobId: started, output: '' };
  const header = HEADER.exec(text);
  if (!header) return { status: 'interrupted', jobId, output: jobId ? '' : text };
  const [{ length }, stopped, code, stage] = header;
  const cut = CUT.exec(text.slice(-100))?.[0].length ?? 0;
  const printed = { jobId, output: text.slice(length, text.length - cut), truncated: cut > 0 || undefined };
  if (stopped) return { status: stopped.startsWith('Timed') ? 'timeout' : 'interrupted', ...printed };
  if (stage === 'New') return { status: 'running', ...printed };
  const exitCode = Number(code);
  // The protocol has no negative exit codes. An editor that gives one could not start the command.
  return exitCode >= 0
    ? { status: exitCode ? 'error' : 'ok', exitCode, ...printed }
    : { status: 'interrupted', ...printed };
}

export const zed: Toolset = {
  tools: /^mcp__acp__(Read|Write|Edit|read|write|edit|multi-edit|Bash|BashOutput|KillShell|KillBash)$/,
  action,
  ending(text, kind, jobId) {
    if (kind === 'shell' || kind === 'poll') return terminal(text, jobId);
    return FAILED.test(text) ? { status: 'error' } : {};
  },
};
