import { Dialogue, startDialogue, type DialogueState } from './common/dialogue';
import type { Known } from './common/endings';
import { fields, integer, name, objects, string, textOf, timeOf, type Fields } from './common/fields';
import type { RecordFormat } from './format';

interface CopilotState {
  dialogue: DialogueState;
  /** Calls that the model asked for. `tool.execution_start` repeats each, unless it is refused first. */
  requested: Set<string>;
  /** Subagents' ids, by the call that started them. */
  subagents: Map<string, string>;
  /** The last reasoning that was read. A message may repeat it. */
  reasoning?: string;
}

const SILENT =
  /^(?:assistant\.(?:turn_|intent|usage|idle|.*delta|message_start)|hook\.|permission\.|subagent\.|skill\.|system\.message|tool\.(?:execution_partial|execution_progress|shell_output)|model\.|agent\.interrupted|result$|user_input\.|session\.(?:info|warning|idle|mode|usage|shutdown|truncation|compaction_start|task_complete|auto_|.*_(?:changed|loaded|updated)))/;

function readUser(data: Fields, talk: Dialogue): void {
  const text = textOf(data.content);
  // Early versions mark autopilot's nudge only by leaving it empty.
  const nudge = data.isAutopilotContinuation === true || (text === '' && objects(data.attachments).length === 0);
  const machine = nudge || /^(?:skill|agent|system|autopilot)/.test(string(data.source) ?? '');
  if (machine && !talk.place.agent) talk.notice('system', text);
  else talk.prompt(text, data.delivery === undefined ? undefined : data.delivery === 'steering');
}

function think(state: CopilotState, text: string | undefined, talk: Dialogue): void {
  if (text !== state.reasoning) talk.think(text);
  state.reasoning = text;
}

function readAssistant(state: CopilotState, data: Fields, talk: Dialogue): void {
  think(state, string(data.reasoningText), talk);
  talk.reply(textOf(data.content));
  const requests = objects(data.toolRequests);
  for (const request of requests) {
    const id = name(request.toolCallId);
    if (id !== undefined) state.requested.add(id);
    talk.call(id, name(request.name) ?? 'tool', request.arguments);
  }
  if (requests.length === 0 && data.phase !== 'commentary' && textOf(data.content).trim() !== '') talk.stop();
}

function readCompletion(state: CopilotState, data: Fields, talk: Dialogue): void {
  const id = name(data.toolCallId) ?? '';
  const result = fields(data.result);
  const error = fields(data.error);
  const text = string(result.content, error.message, data.error) ?? '';
  if (data.isUserRequested === true) return talk.notice('user-shell', text);
  const known: Known = {
    failed: data.success === false,
    ran: data.success === true,
    status: error.code === 'denied' || error.code === 'rejected' ? 'denied' : undefined,
    exitCode: integer(fields(data.shellExecution).exitCode, ...objects(result.contents).map((part) => part.exitCode)),
  };
  const child = state.subagents.get(id);
  state.requested.delete(id);
  talk.result(name(id), text, known, child === undefined ? undefined : { id: child, present: true });
}

function readNotification(data: Fields, talk: Dialogue): void {
  const kind = fields(data.kind);
  const [jobId, exitCode] = [name(kind.shellId), integer(kind.exitCode)];
  talk.notice('task', textOf(data.content));
  if (jobId === undefined || !string(kind.type)?.endsWith('completed')) return;
  talk.job(jobId, { output: '', exitCode });
}

function readEvent(state: CopilotState, type: string, data: Fields, talk: Dialogue): void {
  switch (type) {
    case 'session.start':
      return talk.run.describe({
        nativeId: name(data.sessionId),
        cwd: name(fields(data.context).cwd),
        // Version 1 starts each command in the project's folder.
        persistentShell: string(data.copilotVersion)?.startsWith('0.') ?? false,
      });
    case 'session.resume':
      return talk.pause();
    case 'session.title_changed':
      return talk.run.describe({ title: name(data.title) });
    case 'user.message':
      return readUser(data, talk);
    case 'assistant.reasoning':
      return think(state, string(data.content), talk);
    case 'assistant.message':
      return readAssistant(state, data, talk);
    case 'tool.user_requested':
      state.requested.add(name(data.toolCallId) ?? '');
      return talk.notice('user-shell', `$ ${textOf(fields(data.arguments).command)}`);
    case 'tool.execution_start':
      if (state.requested.has(name(data.toolCallId) ?? '')) return;
      return talk.call(name(data.toolCallId), name(data.toolName) ?? 'tool', data.arguments);
    case 'tool.execution_complete':
      return readCompletion(state, data, talk);
    case 'system.notification':
      return readNotification(data, talk);
    case 'session.compaction_complete':
      return data.success === false ? undefined : talk.compaction(textOf(data.summaryContent));
    case 'session.error':
      return talk.notice('error', textOf(data.message));
    case 'abort':
      return talk.notice('interrupt', name(data.reason) ?? 'Aborted');
    default:
      if (!SILENT.test(type.slice(0, 80))) talk.run.unknown(type);
  }
}

export const COPILOT_FORMAT: RecordFormat<CopilotState> = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  shape: 'records',
  recognise: (records) =>
    objects(records).some(
      ({ type, data }) => data && /^(?:session\.start|(?:user|assistant)\.message)$/.test(string(type) ?? ''),
    ),
  start: () => ({ dialogue: startDialogue(['copilot']), requested: new Set(), subagents: new Map() }),
  read(state, event, run) {
    const data = fields(event.data);
    const parent =
      name(data.parentToolCallId) ?? (event.type === 'subagent.started' ? name(data.toolCallId) : undefined);
    if (parent !== undefined && !state.subagents.has(parent))
      state.subagents.set(parent, name(event.agentId) ?? parent);
    const agent = parent === undefined ? name(event.agentId) : state.subagents.get(parent);
    const model = name(data.newModel, data.selectedModel, data.model);
    if (model !== undefined && model !== 'auto' && agent === undefined && !string(event.type)?.startsWith('subagent.'))
      run.describe({ model });
    const talk = new Dialogue(state.dialogue, run, { at: timeOf(event.timestamp), agent });
    readEvent(state, name(event.type) ?? '(no type)', data, talk);
  },
  finish: (state, run) => new Dialogue(state.dialogue, run).settle(),
};
