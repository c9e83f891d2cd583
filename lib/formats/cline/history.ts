import { Dialogue, startDialogue, type DialogueState } from '../common/dialogue';
import { between, enclosed, fields, name, objects, string, textOf, timeOf, type Fields } from '../common/fields';
import { withoutEdgeBreaks } from '../common/text-calls';
import type { RecordFormat } from '../format';
import { partsOf } from '../messages/parts';
import { commentIn, folderIn, isAnswer, withoutEnvironment, writeAnswer } from './answers';

const TOOL =
  /<(execute_command|read_file|write_to_file|replace_in_file|apply_diff|apply_patch|insert_content|search_and_replace|edit_file|search_files|list_files|list_code_definition_names|codebase_search|browser_action|web_fetch|web_search|use_mcp_tool|access_mcp_resource|ask_followup_question|attempt_completion|plan_mode_respond|new_task|switch_mode|update_todo_list|fetch_instructions|summarize_task|condense)>/;
const PARAMETERS = [
  'command',
  'cwd',
  'path',
  'result',
  'response',
  'question',
  'regex',
  'url',
  'server_name',
  'tool_name',
  'arguments',
  'todos',
  'message',
];
/** These hold file text, which may quote any tag. */
const LONG_PARAMETERS = ['diff', 'content', 'search', 'replace', 'input', 'patch'];

function argumentsOf(body: string): Fields {
  const long = LONG_PARAMETERS.map((key) => [key, between(body, `<${key}>`, `</${key}>`)] as const);
  const short = PARAMETERS.map((key) => [key, enclosed(body, `<${key}>`, `</${key}>`).inside[0]?.trim()] as const);
  const given = [...short, ...long].flatMap(([key, value]) =>
    value === undefined ? [] : [[key, withoutEdgeBreaks(value)]],
  );
  return Object.fromEntries(given) as Fields;
}

/** The extension runs only the first tool that a message spells out. */
function readText(text: string, talk: Dialogue): void {
  const { inside: thoughts, outside } = enclosed(text, '<thinking>', '</thinking>');
  const spoken = text.trimStart().startsWith('<thinking>') ? outside : text;
  if (spoken !== text) talk.think(thoughts.join('\n\n'));
  const opening = TOOL.exec(spoken);
  const tool = opening?.[1];
  const body = tool && enclosed(spoken, `<${tool}>`, `</${tool}>`).inside[0];
  if (!opening || !tool || body === undefined) return talk.reply(spoken);
  talk.reply(spoken.slice(0, opening.index));
  talk.state.open.clear();
  talk.call(undefined, tool, argumentsOf(body));
}

function readAssistant(parts: Fields[], talk: Dialogue): void {
  const native = parts.some((part) => part.type === 'tool_use');
  // Answers in text go by order, so a call that never got one must not take the next.
  if (native) talk.state.open.clear();
  for (const part of parts) {
    if (part.type === 'tool_use') talk.call(name(part.id), name(part.name) ?? 'tool', part.input);
    else if (part.type === 'thinking' || part.type === 'reasoning') talk.think(string(part.thinking, part.text));
    else if (native) talk.reply(textOf(part));
    else readText(textOf(part), talk);
  }
}

/** One answer for each call, at its header. A comment on an approval repeats the header of its own call. */
function answersIn(blocks: string[], calls: number): string[][] {
  const headerOf = (block: string): string => block.slice(0, block.indexOf('] Result:'));
  const answers: string[][] = [];
  let spare = blocks.filter(isAnswer).length - calls;
  for (const block of blocks) {
    const last = answers.at(-1);
    const opens = isAnswer(block) && answers.length < calls;
    const repeats = last !== undefined && opens && spare > 0 && headerOf(block) === headerOf(last[0]!);
    if (repeats) spare--;
    if (!last || (opens && !repeats)) answers.push([block]);
    else last.push(block);
  }
  return answers;
}

function readUser(parts: Fields[], talk: Dialogue): void {
  for (const part of parts) {
    if (part.type !== 'tool_result') continue;
    writeAnswer(name(part.tool_use_id), partsOf(part).map(textOf), talk, part.is_error === true);
  }
  const texts = parts.filter((part) => part.type === 'text').map(textOf);
  talk.run.describe({ cwd: talk.state.calls === 0 ? folderIn(texts.join('\n')) : undefined, persistentShell: false });
  const blocks = texts.map(withoutEnvironment).filter((text) => text !== '');
  const first = blocks.findIndex(isAnswer);
  const answers = first < 0 ? [] : answersIn(blocks.splice(first), talk.state.open.size);
  for (const answer of answers) writeAnswer(undefined, answer, talk);
  for (const block of blocks) {
    const words = block.startsWith('<task>') ? between(block, '<task>', '</task>')?.trim() : commentIn(block);
    if (block.startsWith('[TASK RESUMPTION]')) talk.pause();
    if (words === undefined) talk.notice('system', block);
    else talk.prompt(words);
  }
}

const KNOWN_PART = /^(?:text|tool_use|tool_result|(?:redacted_)?thinking|reasoning|image|document|thoughtSignature)$/;

function isOwn(message: Fields): boolean {
  return message.role === 'user' && partsOf(message).some((part) => textOf(part).includes('<environment_details>'));
}

/** `api_conversation_history.json`: what the model saw and wrote. */
export const CLINE_HISTORY_FORMAT: RecordFormat<DialogueState> = {
  id: 'cline',
  name: 'Cline',
  carries: { exitCodes: true, thinking: true, times: true, prompts: true, stops: true },
  shape: 'records',
  recognise: (records) => objects(records).slice(0, 3).some(isOwn),
  start: () => startDialogue(['cline']),
  read(state, message, run) {
    const talk = new Dialogue(state, run, { at: timeOf(message.ts) });
    run.describe({ model: name(fields(message.modelInfo).modelId) });
    for (const type of partsOf(message).map((part) => name(part.type) ?? '(no type)')) {
      if (!KNOWN_PART.test(type)) run.unknown(`part/${type}`);
    }
    if (message.isSummary === true) talk.compaction(textOf(message.content));
    else if (message.role === 'assistant') readAssistant(partsOf(message), talk);
    else if (message.role === 'user') readUser(partsOf(message), talk);
    else if (message.type !== 'reasoning') run.unknown(name(message.type, message.role) ?? '(no role)');
  },
  finish: (state, run) => new Dialogue(state, run).settle(),
};
