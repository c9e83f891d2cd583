import { openCallOf } from '../claude-code/tools';
import { LONGEST_TITLE } from '../run/title';
import { startDialogue, SUBMIT_WORD, type Dialogue, type DialogueState, type Subagent } from './dialogue';
import type { Known } from './endings';
import { between, enclosed, fields, integer } from './fields';
import type { Harness } from './markers';
import { isScreen, readScreen, showsIdlePrompt, type TerminalState } from './terminal';
import { fencedCommand, functionMarkup, jsonMarkup, terminusCalls } from './text-calls';

/** For formats with only roles to go by, where "user" may be a person, a tool or the harness. */
export interface ChatState {
  dialogue: DialogueState;
  /** Commands are fenced blocks in the reply. */
  fenced: boolean;
  /** The open calls were written as text, so their answers come in the user's role. */
  answerDue: boolean;
  /** Who spoke last, of the person and the agent. */
  last?: 'person' | 'agent';
  /** Set once the agent is seen to type into a terminal. */
  terminal?: TerminalState;
  idlePrompt?: boolean;
  /** The format says where the project is, so the prompt is not searched for that. */
  knowsFolder?: boolean;
  isClaudeCode?: boolean;
}

export function startChat(harnesses?: Harness[]): ChatState {
  return { dialogue: startDialogue(harnesses), fenced: false, answerDue: false };
}

const MALFORMED =
  /^(?:Please always provide EXACTLY|Tool call error:|Format error:|Previous response had parsing errors)/;
const NUDGE = new RegExp(
  `^\\s{0,4}(?:${[
    'Please (?:proceed to the next step|continue (?:working )?on (?:the task on )?whatever approach)',
    'Your submission was incorrect',
    '\\[ERROR\\] You did not use a tool',
    '\\[TASK RESUMPTION\\]',
    "You've reached the maximum number of tool-calling",
    '<(?:environment_context|user_instructions|turn_aborted|returncode|local-command-\\w+)>',
    '# AGENTS\\.md',
    'Base directory for this skill',
    'OBSERVATION:\\n',
    'EXECUTION RESULT of \\[',
  ].join('|')})`,
);

export const withoutReminders = (text: string): string =>
  enclosed(text, '<system-reminder>', '</system-reminder>').outside;

/** The task within a harness's wrapping of it. */
function ownWords(text: string): string {
  const task =
    between(text, '- NEW TASK DESCRIPTION ---------------------\n', '\n--------------------- END OF NEW TASK') ??
    between(text, '\nTask Description:\n', '\nCurrent terminal state:');
  return (task ?? withoutReminders(text)).trim();
}

/** A benchmark's prompts all open alike, so the title comes from the issue inside. */
export function describeTask(prompt: string, talk: Dialogue, knowsFolder = false): void {
  const issue =
    /<(?:pr|issue)_description>\s{0,4}(?:Consider the following PR description:)?|\nISSUE:\n|^Please solve this issue:/.exec(
      prompt,
    );
  const title =
    issue &&
    prompt
      .slice(issue.index + issue[0].length)
      .trimStart()
      .slice(0, LONGEST_TITLE)
      .split(/[\r\n]/)[0];
  const folder = knowsFolder
    ? undefined
    : /(?:<uploaded_files>\s{1,4}|repository in the directory )(\/[\w./-]{0,300}\w)/.exec(prompt)?.[1];
  talk.run.describe({ title: title ?? undefined, cwd: folder });
}

export function hearSystem(chat: ChatState, text: string, talk: Dialogue): void {
  if (chat.last !== undefined || !SUBMIT_WORD.test(text)) return;
  chat.fenced = true;
  talk.run.describe({ persistentShell: false });
}

function hearAnswer(chat: ChatState, text: string, talk: Dialogue): void {
  chat.answerDue = false;
  if (chat.terminal) return readScreen(chat.terminal, text, talk);
  const responses = text.trimStart().startsWith('<tool_response>')
    ? enclosed(text, '<tool_response>', '</tool_response>').inside
    : [];
  if (responses.length === 0) talk.result(undefined, text, MALFORMED.test(text) ? { status: 'denied' } : {});
  for (const response of responses) talk.result(undefined, response.trim());
}

function hearTaskNews(text: string, talk: Dialogue): void {
  talk.notice('task', text);
  const jobId = between(text, '<task-id>', '</task-id>');
  const exitCode = integer(/exit code (\d+)/.exec(text)?.[1]);
  if (jobId === undefined || exitCode === undefined) return;
  talk.job(jobId, { output: '', exitCode });
}

/** Text in the user's role. */
export function hearUser(chat: ChatState, text: string, talk: Dialogue): void {
  if (chat.answerDue || (chat.terminal && isScreen(text))) return hearAnswer(chat, text, talk);
  if (text.startsWith('[Request interrupted') || text.startsWith('Interrupted by user'))
    return talk.notice('interrupt', text);
  if (text.startsWith('Stop hook feedback')) return talk.notice('stop-hook', text);
  if (text.startsWith('<task-notification>')) return hearTaskNews(text, talk);
  if (text.startsWith('This session is being continued from a previous')) return talk.compaction(text);
  const words = ownWords(text);
  const unattended =
    chat.last === 'agent' && (chat.terminal || chat.fenced) && !text.startsWith('The user added a new task');
  if (words === '' || unattended || MALFORMED.test(text) || NUDGE.test(text)) return talk.notice('system', text);
  if (chat.last === undefined && !talk.place.agent) {
    hearSystem(chat, text, talk);
    describeTask(words, talk, chat.knowsFolder);
    chat.idlePrompt = text.includes('Current terminal state:') && showsIdlePrompt(text);
  }
  talk.prompt(words, chat.dialogue.working || chat.last === 'person');
  if (!talk.place.agent) chat.last = 'person';
}

export function hearCall(
  chat: ChatState,
  id: string | undefined,
  tool: string,
  input: unknown,
  talk: Dialogue,
  linksAsId?: string,
): void {
  chat.last = 'agent';
  if ('keystrokes' in fields(input) || tool === 'mark_task_complete')
    chat.terminal ??= { showsIdlePrompt: chat.idlePrompt ?? false };
  talk.call(id, tool, input, linksAsId);
}

/** Text in the agent's role. Unless the message has calls of its own, they may be written in it. */
export function hearAgent(chat: ChatState, text: string, talk: Dialogue, hasCalls: boolean): void {
  chat.last = 'agent';
  const written = hasCalls
    ? undefined
    : ((chat.fenced ? fencedCommand(text) : undefined) ??
      functionMarkup(text) ??
      jsonMarkup(text) ??
      terminusCalls(text));
  talk.reply(written?.words ?? text);
  if (!written) return;
  // An answer names no call, so one that was never answered must not take the next one's.
  if (!chat.terminal) chat.dialogue.open.clear();
  for (const { tool, input } of written.calls) hearCall(chat, undefined, tool, input, talk);
  chat.answerDue = written.calls.length > 0;
}

/** A tool's answer that the format marks as one. */
export function hearResult(
  chat: ChatState,
  id: string | undefined,
  text: string,
  talk: Dialogue,
  known: Known = {},
  subagent?: Subagent,
): void {
  chat.answerDue = false;
  if (chat.terminal && MALFORMED.test(text)) return talk.notice('system', text);
  if (chat.terminal && (id === undefined || isScreen(text))) return readScreen(chat.terminal, text, talk);
  const action = chat.dialogue.open.get(id ?? '');
  // Claude Code reports no failure when a command ends in `grep` or the like and exits with 1.
  const marksFailure = chat.isClaudeCode && action && !openCallOf(action).tolerant;
  talk.result(id, text, { marksFailure, ...known }, subagent);
}
