import { parse } from 'unbash';
import type { Action } from '../model/event';
import { actionOf } from './common/actions';
import { describeTask } from './common/chat';
import { Dialogue, startDialogue } from './common/dialogue';
import { decoded, fields, name, objects, string, textOf, type Fields } from './common/fields';
import type { DocumentFormat } from './format';

/** Its own commands, which look like shell but only show things. */
const VIEWERS = new Set([
  'goto',
  'scroll_up',
  'scroll_down',
  'search_dir',
  'search_file',
  'find_file',
  'filemap',
  'set_cursors',
  'submit',
]);

/** The words of one plain command. Anything more is left to be read as shell. */
function wordsOf(line: string): string[] | undefined {
  const { commands } = parse(line);
  const command = commands.length === 1 ? commands[0]?.command : undefined;
  return command?.type === 'Command'
    ? command.suffix.flatMap((word) => ('value' in word && typeof word.value === 'string' ? word.value : []))
    : undefined;
}

function editorAction([command, path, ...options]: string[]): Action | undefined {
  const args: Fields = { command, path };
  for (const key of ['file_text', 'old_str', 'new_str']) {
    if (options.includes(`--${key}`)) args[key] = options[options.indexOf(`--${key}`) + 1];
  }
  return actionOf('str_replace_editor', args);
}

function ownAction(tool: string, text: string, openFile: string): Action | undefined {
  const edit = (after?: string, before?: string): Action => ({
    kind: 'edit',
    changes: [{ path: openFile, op: 'update', before, after }],
  });
  if (VIEWERS.has(tool)) return { kind: 'other', input: text };
  if (/^(?:edit|insert)\b[\d :]*\n/.test(text))
    return edit(text.slice(text.indexOf('\n') + 1).replace(/\nend_of_edit$/, ''));
  if (!['str_replace_editor', 'open', 'create', 'edit', 'insert'].includes(tool)) return undefined;
  const words = wordsOf(text);
  if (words?.[0] === undefined) return undefined;
  if (tool === 'str_replace_editor') return editorAction(words);
  if (tool === 'open') return { kind: 'read', path: words[0] };
  if (tool === 'create') return { kind: 'edit', changes: [{ path: openFile, op: 'create', after: '' }] };
  return tool === 'edit' ? edit(words[1], words[0]) : edit(words[0]);
}

/** The model's own call ids, by action. Only `history` has them, and it also holds other tasks' demonstrations. */
function callIds(history: Fields[]): Map<unknown, (string | undefined)[]> {
  const ids = new Map<unknown, (string | undefined)[]>();
  for (const { action, tool_calls: calls } of history.toReversed()) {
    if (!ids.has(action)) ids.set(action, []);
    ids.get(action)?.push(name(objects(calls)[0]?.id));
  }
  return ids;
}

function readStep(step: Fields, callId: string, isLast: boolean, talk: Dialogue): void {
  const text = textOf(step.action).trim();
  const tool = /^\S*/.exec(text)![0];
  const observation = textOf(step.observation).replaceAll('\r\n', '\n');
  const thought = textOf(step.thought);
  // The harness writes these itself, on reaching a limit, and submits whatever is there.
  if (/^exit(?:_\w+)?$/.test(text) || thought.startsWith('Exit due to')) return talk.notice('error', thought || text);
  talk.think(
    objects(step.thinking_blocks)
      .map((block) => textOf(block.thinking))
      .join('\n\n'),
  );
  talk.reply(thought.replace(/^DISCUSSION\n/, ''));
  if (text === '') return talk.notice('system', observation);
  if (tool === 'submit' && isLast) talk.call(callId, tool, {});
  else {
    // `state` is from before the action in some versions and after it in others. The window's header is surer.
    const named = tool === 'create' ? wordsOf(text)?.[0] : string(fields(decoded(step.state)).open_file);
    const openFile = /^\[File: ([^\n]{1,500}?) \(\d+ lines total\)\]/m.exec(observation)?.[1] ?? named ?? 'n/a';
    const action = ownAction(tool, text, openFile);
    talk.act(callId, action ? tool : 'bash', action ?? { kind: 'shell', command: text });
  }
  talk.result(callId, observation);
}

export const SWE_AGENT_FORMAT: DocumentFormat = {
  id: 'swe-agent',
  name: 'SWE-agent',
  carries: { exitCodes: false, thinking: true, times: false, prompts: true, stops: true },
  shape: 'document',
  recognise(value) {
    const { trajectory, history } = fields(value);
    const isStep = (step: Fields): boolean => typeof step.action === 'string' && 'observation' in step;
    return (
      Array.isArray(trajectory) &&
      (objects(trajectory).some(isStep) || (trajectory.length === 0 && Array.isArray(history)))
    );
  },
  read(value, startRun) {
    const steps = objects(value.trajectory);
    const history = objects(value.history).filter((message) => !message.is_demo);
    const config = fields(decoded(value.replay_config));
    const environment = name(value.environment)?.replace(/^(?:swe_)?main$/, '');
    const run = startRun();
    run.describe({
      task: name(value.instance_id, environment, fields(config.problem_statement).id),
      model: name(fields(fields(config.agent).model).name),
      cwd: name(fields(decoded(steps[0]?.state)).working_dir),
      persistentShell: true,
      carries: { thinking: steps.some((step) => objects(step.thinking_blocks).length > 0) },
    });
    const talk = new Dialogue(startDialogue(['sweAgent']), run);
    const prompt = textOf(history.find((message) => message.role === 'user')?.content);
    describeTask(prompt, talk, true);
    if (prompt !== '') talk.prompt(prompt);
    const ids = callIds(history);
    steps.forEach((step, index) =>
      readStep(step, ids.get(step.action)?.pop() ?? `step-${index + 1}`, index === steps.length - 1, talk),
    );
    talk.settle();
  },
};
