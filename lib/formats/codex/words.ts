import type { EventOf } from '../../model/event';
import { enclosed, objects, string, unescapeXml, type Fields } from '../common/fields';
import type { RunWriter } from '../format';
import type { CodexState, Copy } from './state';

/** Setup that Codex sends with the user's role, and notes that events repeat. */
const SETUP =
  /^\s*(?:# AGENTS\.md|<\/?(?:environment_context|user_instructions|recommended_plugins|turn_aborted|skills?|skills_instructions|permissions|collaboration_mode|app-context|image|INSTRUCTIONS)[ >])/;
const NOTES: [RegExp, EventOf<'notice'>['source']][] = [
  [/^\s*<hook_prompt[ >]/, 'stop-hook'],
  [/^\s*<subagent_notification>/, 'task'],
  [/^\s*<user_shell_command>/, 'user-shell'],
  [/^\s*<(?:codex_internal_context|goal_context|user_action|external_\w+)[ >]/, 'system'],
  [/^Warning: (?:apply_patch was requested|The maximum number of unified exec|Your account was flagged)/, 'system'],
  [/^Another language model started to solve this problem/, 'system'],
];
const REQUEST = '## My request for Codex:';

function ownWords(text: string): string {
  const request = text.indexOf(REQUEST);
  return (request < 0 ? text : text.slice(request + REQUEST.length)).trim();
}

function hookReason(text: string): string {
  const reasons = enclosed(text, '<hook_prompt', '</hook_prompt>').inside.map((xml) => xml.slice(xml.indexOf('>') + 1));
  return unescapeXml(reasons.join('\n'));
}

/** Whether these words have already come in their other copy. The two can differ at their end. */
function isEcho(state: CodexState, kind: string, text: string, copy: Copy): boolean {
  const gist = kind + text.trim().slice(0, 200);
  const alike = (other: string): boolean => other.startsWith(gist) || gist.startsWith(other);
  const twin = state.unpaired.findIndex((other) => other.copy !== copy && alike(other.gist));
  if (twin >= 0) state.unpaired.splice(twin, 1);
  else if (state.unpaired.push({ gist, copy }) > 32) state.unpaired.shift();
  return twin >= 0;
}

function emitPrompt(state: CodexState, run: RunWriter, words: NonNullable<CodexState['candidate']>): void {
  const { text, at, line } = words;
  const midTurn = state.inTurn || undefined;
  if (state.isSubagent) {
    if (!midTurn) run.startTurn();
    run.emit({ type: 'notice', at, line, source: 'brief', text });
  } else run.emit({ type: 'prompt', at, line, text, midTurn });
  if (!midTurn) state.last = 'nothing';
  state.inTurn = state.marksTurns;
}

/** With no event for it, it is a prompt in versions that write none, and wherever it opens a turn. */
export function settleCandidate(state: CodexState, run: RunWriter): void {
  const { candidate } = state;
  if (!candidate) return;
  state.candidate = undefined;
  if (state.vouches && (state.inTurn || state.last === 'call'))
    run.emit({ type: 'notice', ...candidate, source: 'system' });
  else if (!isEcho(state, 'prompt', candidate.text, 'item')) emitPrompt(state, run, candidate);
}

export function readUserEvent(state: CodexState, run: RunWriter, message: string, at?: string): void {
  if (SETUP.test(message) && !message.includes(REQUEST) && /<\/\w+>\s*$/.test(message.slice(-60))) return;
  if (NOTES.some(([pattern]) => pattern.test(message))) return;
  const text = ownWords(message) || '[image]';
  // The item comes first, and its time goes into the run's id.
  const place = state.candidate ?? { at, line: run.line };
  const paired = state.candidate !== undefined;
  state.candidate = undefined;
  state.vouches = true;
  if (paired || !isEcho(state, 'prompt', text, 'event')) emitPrompt(state, run, { ...place, text });
}

export function readUserItem(state: CodexState, run: RunWriter, item: Fields, at?: string): void {
  const own: string[] = [];
  for (const text of textsOf(item.content)) {
    const source = NOTES.find(([pattern]) => pattern.test(text))?.[1];
    if (source) {
      settleCandidate(state, run);
      if (source === 'stop-hook') state.last = 'nothing';
      run.emit({ type: 'notice', at, source, text: source === 'stop-hook' ? hookReason(text) : text });
    } else if (!SETUP.test(text)) own.push(text);
    else if (text.includes('<shell>'))
      state.where.dialect = /<shell>(?:powershell|pwsh)/.test(text) ? 'powershell' : undefined;
  }
  const text = ownWords(own.join('\n'));
  if (text === '') return;
  const twin = state.unpaired.at(-1);
  if (twin?.copy === 'event' && twin.gist === `prompt${text.slice(0, 200)}`) return void state.unpaired.pop();
  settleCandidate(state, run);
  state.candidate = { text, at, line: run.line };
}

export function textsOf(content: unknown): string[] {
  return typeof content === 'string' ? [content] : objects(content).flatMap(({ text }) => string(text) ?? []);
}

export function readAgentWords(
  state: CodexState,
  run: RunWriter,
  words: { type: 'reply' | 'thinking'; text: string; copy: Copy; phase?: unknown; at?: string },
): void {
  const { type, text, copy, phase, at } = words;
  if (text.trim() === '') return;
  settleCandidate(state, run);
  if (isEcho(state, type, text, copy)) return;
  run.emit({ type, at, text });
  if (type !== 'reply') return;
  state.lastReply = text.slice(-200);
  state.last = phase === 'commentary' ? 'commentary' : phase === 'final_answer' ? 'answer' : 'reply';
}
