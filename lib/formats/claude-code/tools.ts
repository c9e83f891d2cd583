import type { Action, FileChange } from '../../model/event';
import { STOP_JOB } from '../common/actions';
import { objects, string, type Fields } from '../common/fields';
import { echoOf, isContextMode, pluginAction } from './context-mode';
import type { ClaudeState, OpenCall } from './state';

function edit(path: unknown, changes: Omit<FileChange, 'path'>[]): Action | undefined {
  if (typeof path !== 'string' || changes.length === 0) return undefined;
  return { kind: 'edit', changes: changes.map((change) => ({ path, ...change })) };
}

function replacement(input: Fields): Omit<FileChange, 'path'> {
  const before = string(input.old_string);
  return { op: before === '' ? 'create' : 'update', before, after: string(input.new_string) };
}

function read(path: unknown, state: ClaudeState): Action | undefined {
  if (typeof path !== 'string') return undefined;
  // A background command's output is read like any file.
  const jobId = path.endsWith('.output') ? /([\w-]{1,40})\.output$/.exec(path)?.[1] : undefined;
  return jobId && state.jobs.has(jobId) ? { kind: 'poll', jobId } : { kind: 'read', path };
}

function knownAction(tool: string, input: Fields, cwd: string | undefined, state: ClaudeState): Action | undefined {
  switch (tool) {
    case 'Bash':
    case 'PowerShell': {
      const { command } = input;
      const dialect = tool === 'PowerShell' ? 'powershell' : undefined;
      const background = input.run_in_background === true || undefined;
      const elevated = input.dangerouslyDisableSandbox === true || undefined;
      return typeof command === 'string' ? { kind: 'shell', command, cwd, dialect, background, elevated } : undefined;
    }
    case 'Read':
      return read(input.file_path, state);
    case 'Edit':
      return edit(input.file_path, [replacement(input)]);
    case 'MultiEdit':
      return edit(input.file_path, objects(input.edits).map(replacement));
    case 'Write':
      return edit(input.file_path, [{ op: 'create', after: string(input.content) }]);
    case 'NotebookEdit':
      return edit(input.notebook_path, [{ op: 'update', after: string(input.new_source) }]);
    case 'Task':
    case 'Agent':
      return typeof input.prompt === 'string' ? { kind: 'delegate', prompt: input.prompt } : undefined;
    case 'Workflow':
      return { kind: 'delegate', prompt: string(input.script, input.scriptPath, input.name) ?? '' };
    case 'TaskOutput':
    case 'BashOutput':
    case 'AgentOutputTool':
    case 'TaskStop':
    case 'KillShell':
    case 'KillBash': {
      const jobId = string(input.task_id, input.bash_id, input.shell_id, input.agentId);
      return jobId ? { kind: 'poll', jobId, input: tool.includes('Output') ? undefined : STOP_JOB } : undefined;
    }
    default:
      return isContextMode(tool) ? pluginAction(input, state.folder ?? cwd) : undefined;
  }
}

export function actionOf(tool: string, input: Fields, cwd: string | undefined, state: ClaudeState): Action {
  return knownAction(tool, input, cwd, state) ?? { kind: 'other', input: JSON.stringify(input) };
}

const TOLERATED = /(?:^|[|;&\n])\s{0,8}(?:grep|rg|find|diff|test|\[)\s[^\n]*$/;

export function openCallOf(action: Action, tool = ''): OpenCall {
  const { kind } = action;
  if (kind === 'shell' && isContextMode(tool)) return { kind, echo: echoOf(action.command) };
  if (kind === 'shell')
    return { kind, subject: action.command, tolerant: TOLERATED.test(action.command.slice(-300).trimEnd()) };
  if (kind === 'poll') return { kind, subject: action.jobId, stops: action.input === STOP_JOB };
  return { kind, subject: kind === 'delegate' ? action.prompt : undefined };
}
