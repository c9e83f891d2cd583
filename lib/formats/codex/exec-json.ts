import type { Action, FileChange } from '../../model/event';
import { bareChange } from '../common/changes';
import { fields, integer, objects, string, textOf, type Fields } from '../common/fields';
import type { RecordFormat, RunWriter } from '../format';
import { commandAction, wordsOf } from './commands';
import { exited, type Ending } from './endings';

interface ExecState {
  /** Items whose call is written and whose result is not. */
  started: Set<string>;
}

const OPS = new Map<unknown, FileChange['op']>([
  ['add', 'create'],
  ['delete', 'delete'],
]);
const MARKS = new Set<unknown>(['thread.started', 'turn.started', 'turn.completed', 'item.started', 'item.completed']);

function actionOf(type: string, item: Fields): Action | undefined {
  switch (type) {
    case 'command_execution': {
      const command = string(item.command) ?? '';
      return commandAction(wordsOf(command) ?? command, {});
    }
    case 'file_change': {
      const changes = objects(item.changes).map(({ path, kind }) =>
        bareChange(string(path) ?? '', OPS.get(kind) ?? 'update'),
      );
      return { kind: 'edit', changes };
    }
    case 'collab_tool_call':
      return item.tool === 'spawn_agent'
        ? { kind: 'delegate', prompt: string(item.prompt) ?? '' }
        : { kind: 'other', input: string(item.prompt) ?? '' };
    case 'mcp_tool_call':
    case 'web_search':
      return { kind: 'other', input: string(item.query) ?? JSON.stringify(item.arguments ?? {}) };
    default:
      return undefined;
  }
}

function endingOf(item: Fields, action: Action): Ending {
  const output = string(item.aggregated_output, fields(item.error).message) ?? textOf(fields(item.result).content);
  const exitCode = integer(item.exit_code);
  if (item.status === 'declined') return { status: 'denied', output };
  if (item.status === 'in_progress') return { status: 'running', output, jobId: string(item.id) };
  if (exitCode !== undefined) return exited(output, exitCode);
  const subagent = action.kind === 'delegate' ? { present: false } : undefined;
  return { status: item.status === 'failed' ? 'error' : 'ok', output, subagent };
}

function readItem({ started }: ExecState, run: RunWriter, item: Fields, completed: boolean): void {
  const type = string(item.type, item.item_type) ?? '';
  const callId = string(item.id) ?? '';
  const action = actionOf(type, item);
  if (action) {
    if (!started.has(callId)) run.emit({ type: 'call', callId, tool: string(item.tool) ?? type, action });
    started[completed ? 'delete' : 'add'](callId);
    if (completed) run.emit({ type: 'result', callId, ...endingOf(item, action) });
    return;
  }
  if (!completed || type === 'todo_list') return;
  const text = string(item.text, item.message) ?? '';
  if (type === 'agent_message' || type === 'assistant_message' || type === 'plan') run.emit({ type: 'reply', text });
  else if (type === 'reasoning') run.emit({ type: 'thinking', text });
  else if (type === 'error') run.emit({ type: 'notice', source: 'system', text });
  else run.unknown(`item/${type}`);
}

function read(state: ExecState, record: Fields, run: RunWriter): void {
  switch (record.type) {
    case 'thread.started':
      return run.describe({ nativeId: string(record.thread_id), persistentShell: false });
    case 'turn.started':
      state.started.clear();
      return run.startTurn();
    case 'item.started':
    case 'item.updated':
    case 'item.completed':
      return readItem(state, run, fields(record.item), record.type === 'item.completed');
    case 'turn.completed':
      return run.emit({ type: 'stop' });
    case 'turn.failed':
    case 'error':
      return run.emit({
        type: 'notice',
        source: 'error',
        text: string(fields(record.error).message, record.message) ?? 'error',
      });
    default:
      run.unknown(string(record.type) ?? '(no type)');
  }
}

/** What `codex exec --json` prints. */
export const CODEX_EXEC: RecordFormat<ExecState> = {
  id: 'codex-exec',
  name: 'Codex',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: false, prompts: false, stops: true },
  recognise: (values) => values.some((value) => MARKS.has(fields(value).type)),
  start: () => ({ started: new Set() }),
  read,
};
