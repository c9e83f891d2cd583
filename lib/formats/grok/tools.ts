// Grok Build's calls and results, as updates of the Agent Client Protocol. Its own fields are in `rawOutput`.

import { projectName } from '../../model/project';
import { actionOf } from '../common/actions';
import type { Dialogue } from '../common/dialogue';
import { fields, integer, name, objects, string, textOf, type Fields } from '../common/fields';
import type { Ending } from '../common/markers';

/** Its own names for tools that the readers know by others. */
const TOOLS = new Map([
  ['get_command_or_subagent_output', 'TaskOutput'],
  ['kill_command_or_subagent', 'TaskStop'],
  ['spawn_subagent', 'Task'],
]);

const NOT_RUN =
  /^(?:Tool `[^\n]{1,80}` was not executed|Failed to parse arguments|User (?:rejected|cancelled)|The user (?:elected|rejected)|Hook denied)/;
const STILL_WORKING = '\n\nUse timeout_ms to wait for completion.';

export function readCall(update: Fields, talk: Dialogue): void {
  const id = name(update.toolCallId) ?? '';
  const tool = name(fields(fields(update._meta)['x.ai/tool']).name, update.toolName, update.title) ?? 'tool';
  const args = fields(update.rawInput);
  const [task_id] = [args.task_ids ?? args.task_id].flat();
  // With nothing to replace, it makes the file.
  const known = tool === 'search_replace' && args.old_string === '' ? 'write' : TOOLS.get(tool);
  talk.callAs(known !== undefined && actionOf(known, { ...args, task_id }), id, tool, update.rawInput);
}

/** Of a command, or of a background task. */
function endingOf({ exit_code, signal, timed_out, status, truncated }: Fields): Omit<Ending, 'output'> {
  const exitCode = integer(exit_code);
  const cut = { truncated: truncated === true || undefined };
  if (status === 'running') return { status: 'running', ...cut };
  if (timed_out === true || signal === 'timeout') return { status: 'timeout', ...cut };
  if (name(signal) || exitCode === undefined || exitCode < 0) return { status: 'interrupted', ...cut };
  return { exitCode, ...cut };
}

const printedBy = (task: Fields): string => textOf(task.output).split(STILL_WORKING, 1)[0]!;

export function readTask(task: Fields, talk: Dialogue): void {
  const jobId = name(task.task_id);
  if (jobId) talk.job(jobId, { output: printedBy(task), ...endingOf(task) });
}

function readPoll(id: string | undefined, raw: Fields, talk: Dialogue): void {
  const [first, ...others] = objects(fields(raw.MultiResult).results ?? [raw.Result]);
  if (!first) return talk.result(id, textOf(raw.TaskNotFound), { failed: true });
  // A subagent's report has no exit code.
  const known = first.status === 'completed' && first.exit_code === null ? {} : endingOf(first);
  talk.result(id, printedBy(first), { bare: true, ...known });
  for (const task of others) readTask(task, talk);
}

export function readResult(update: Fields, talk: Dialogue): void {
  const id = name(update.toolCallId);
  const failed = update.status === 'failed';
  if ((!failed && update.status !== 'completed') || !talk.kindOf(id)) return;
  const raw = fields(update.rawOutput);
  const text = textOf(objects(update.content).map(({ content }) => content));
  switch (raw.type) {
    case 'Bash':
      // Nothing earlier in the file names the folder.
      talk.run.describe({ project: projectName(string(raw.current_dir)) });
      return talk.result(id, text, { bare: true, ...endingOf(raw) });
    case 'BackgroundTaskStarted':
      return talk.result(id, '', { bare: true, status: 'running', jobId: name(raw.task_id) });
    case 'SubagentCompleted':
      return talk.result(id, textOf(raw.output), { status: 'ok' }, { id: name(raw.subagent_id), present: false });
    case 'TaskOutput':
      return readPoll(id, raw, talk);
    default: {
      const stopped = text.startsWith('Tool execution cancelled') ? 'interrupted' : 'error';
      talk.result(id, text, { status: failed ? (NOT_RUN.test(text) ? 'denied' : stopped) : 'ok' });
    }
  }
}
