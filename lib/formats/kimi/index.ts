import { remember } from '../bounded';
import { actionOf } from '../common/actions';
import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { between, decoded, fields, integer, name, objects, outputOf, string, textOf, timeOf } from '../common/fields';
import type { Fields } from '../common/fields';
import type { RecordFormat, RunWriter, SubagentRules } from '../format';
import { readAnswer } from './answers';

interface KimiState {
  dialogue: DialogueState;
  /** The exit codes of background commands. The agent hears of each later, in words that leave the code out. */
  ended: Map<string, number>;
}

const MOST_ENDED = 100;

const subagentsIn = (text: string): string[] =>
  text.startsWith('agent_id: ') ? [text.slice('agent_id: '.length, 80).split('\n', 1)[0]!] : [];

function readCall(id: string | undefined, tool: string, input: unknown, talk: Dialogue): void {
  const args = tool === 'Write' ? fields(decoded(input)) : {};
  talk.callAs(args.mode === 'append' && actionOf('insert', args), id, tool, input);
}

function readResult(id: string | undefined, content: unknown, failed: boolean, talk: Dialogue): void {
  const text = outputOf(content);
  const kind = talk.kindOf(id);
  const { output, known } = readAnswer(kind, text, failed);
  const [child] = kind === 'delegate' ? subagentsIn(text) : [];
  talk.result(id, output, { bare: true, ...known }, child === undefined ? undefined : { id: child, present: false });
}

function readPart(part: Fields, talk: Dialogue): void {
  if (part.type === 'think') talk.think(string(part.think));
  else talk.reply(textOf(part));
}

function readStep(event: Fields, talk: Dialogue): void {
  const id = name(event.toolCallId);
  const { output, isError } = fields(event.result);
  if (event.type === 'content.part') readPart(fields(event.part), talk);
  else if (event.type === 'tool.call') readCall(id, name(event.name) ?? 'tool', event.args, talk);
  else if (event.type === 'tool.result') readResult(id, output, isError === true, talk);
  else if (event.type === 'step.end' && event.finishReason === 'end_turn') talk.stop();
}

function readNews(state: KimiState, jobId: string, text: string, talk: Dialogue): void {
  talk.notice('task', text);
  const exitCode = state.ended.get(jobId);
  if (exitCode === undefined) return;
  // After the tag's attributes comes a line that says how much of the output follows.
  const [tag = '', , ...printed] = between(text, '<output-preview ', '\n</output-preview>')?.split('\n') ?? [];
  const ending = exitCode < 0 ? ({ status: 'interrupted' } as const) : { exitCode };
  const truncated = tag.includes('truncated="true"') || undefined;
  talk.job(jobId, { output: printed.join('\n'), truncated, ...ending });
}

function readUser(state: KimiState, origin: Fields, text: string, talk: Dialogue): void {
  if (origin.trigger === 'user-slash') {
    const typed = [name(origin.skillName, origin.commandName), string(origin.skillArgs, origin.commandArgs)];
    return talk.prompt(`/${typed.join(' ').trim()}`);
  }
  switch (origin.kind === 'system_trigger' ? origin.name : (origin.kind ?? 'user')) {
    case 'user':
      return talk.prompt(text);
    case 'subagent':
      talk.run.describe({ agent: 'Kimi Code subagent' });
      return talk.notice('brief', text);
    case 'stop_hook':
      return talk.notice('stop-hook', text);
    case 'task':
    case 'background_task':
      return readNews(state, name(origin.taskId) ?? '', text, talk);
    case 'compaction_summary':
      return talk.compaction(text);
    // Reminders of the date, the mode and the like.
    case 'injection':
      return;
    default:
      talk.notice('system', text);
  }
}

/** The agent's own messages come whole only in a history that was imported from elsewhere. */
function readMessage(state: KimiState, message: Fields, talk: Dialogue): void {
  const { role, content } = message;
  if (role === 'user') return readUser(state, fields(message.origin), textOf(content), talk);
  if (role === 'tool')
    return talk.result(name(message.toolCallId), outputOf(content), { failed: message.isError === true });
  if (role !== 'assistant') return;
  for (const part of objects(content)) readPart(part, talk);
  for (const call of objects(message.toolCalls)) {
    const called = fields(call.function ?? call);
    readCall(name(call.id), name(called.name) ?? 'tool', called.arguments, talk);
  }
}

function noteEnd({ ended }: KimiState, { taskId, exitCode }: Fields): void {
  const code = integer(exitCode);
  if (code !== undefined) remember(ended, name(taskId) ?? '', code, MOST_ENDED);
}

function read(state: KimiState, record: Fields, run: RunWriter): void {
  const talk = new Dialogue(state.dialogue, run, { at: timeOf(record.time) });
  switch (record.type) {
    case 'profile.bind':
    case 'config.update': {
      const cwd = name(fields(record.environmentDisclosure).cwd, record.cwd);
      return run.describe({ cwd, model: name(record.modelAlias), persistentShell: false });
    }
    case 'context.append_message':
      return readMessage(state, fields(record.message), talk);
    case 'context.append_loop_event':
      return readStep(fields(record.event), talk);
    case 'context.apply_compaction':
      return talk.compaction(textOf(fields(record.summary).content ?? record.summary ?? record.contextSummary));
    case 'context.clear':
      return talk.compaction('');
    case 'context.undo':
      return talk.rewound();
    case 'task.terminated':
      return noteEnd(state, fields(record.info));
    case 'turn.cancel':
      return talk.notice('interrupt', 'The turn was cancelled.');
    case 'turn.ended':
      return record.reason === 'failed' ? talk.notice('error', textOf(fields(record.error).message)) : undefined;
    default: {
      // Only what changes the context reaches the agent. The other kinds, of which there are dozens, are bookkeeping.
      const type = name(record.type) ?? '(no type)';
      if (type !== 'metadata' && (type.startsWith('context.') || !type.includes('.'))) run.unknown(type);
    }
  }
}

const SUBAGENTS: SubagentRules<KimiState> = {
  due(_state, { type, subagentId, event, time }) {
    const ended = type === 'subagent.completed' || type === 'subagent.failed';
    const ids = ended ? [name(subagentId)] : subagentsIn(string(fields(fields(event).result).output) ?? '');
    return ids.length > 0 ? ids.map((id) => ({ id, until: timeOf(time) })) : undefined;
  },
  origin: (record) => (record.type === 'metadata' ? { brief: '' } : undefined),
  timeOf: (record) => timeOf(record.time),
};

/** The `wire.jsonl` files that Kimi Code keeps under `~/.kimi-code/sessions`, one for each agent of a run. */
export const KIMI_FORMAT: RecordFormat<KimiState> = {
  id: 'kimi-code',
  name: 'Kimi Code',
  shape: 'records',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  recognise: (records) =>
    objects(records).some(({ type }) => type === 'context.append_message' || type === 'context.append_loop_event'),
  start: () => ({ dialogue: startDialogue([]), ended: new Map() }),
  read,
  subagents: SUBAGENTS,
};
