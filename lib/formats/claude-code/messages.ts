import { remember } from '../bounded';
import type { Place } from '../common/dialogue';
import { fields, objects, string, type Fields } from '../common/fields';
import type { RunWriter } from '../format';
import { folderOfRecord } from './folder';
import { noteAlias, rerunCommand } from './reruns';
import { answerOf, endingOf, type Answer } from './results';
import { breakOff, settleCommand, settleStop, withdrawStop, type ClaudeState } from './state';
import { actionOf, openCallOf } from './tools';
import { ownWords, readUserText } from './user-text';

export function blocksOf(content: unknown): Fields[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return objects(content);
}

export function wordsIn(blocks: readonly Fields[]): string {
  const texts = blocks.filter(({ type }) => type === 'text').map(({ text }) => string(text) ?? '');
  const text = texts.join('\n');
  return blocks.some(({ type }) => type === 'image') && ownWords(text) === '' ? '[image]' : text;
}

function readAnswer(state: ClaudeState, run: RunWriter, place: Place, callId: string, answer: Answer): void {
  const call = state.calls.get(callId);
  // How it ended depends on what was called, so one that precedes its call waits here.
  if (!call) return remember(state.early, callId, answer);
  state.calls.delete(callId);
  if (call.kind === 'shell' && call.subject) noteAlias(state, call.subject, answer.text);
  const { at, agent, line } = place;
  run.emit({ type: 'result', at, agent, line, callId, ...endingOf(answer, callId, call, state) });
  if (!place.agent && state.last === 'call') state.last = 'result';
}

function readCall(state: ClaudeState, run: RunWriter, place: Place, block: Fields, cwd?: string): void {
  const callId = string(block.id) ?? '';
  const tool = string(block.name) ?? '';
  const input = fields(block.input);
  const command = rerunCommand(state, callId, input);
  const action = actionOf(tool, command ? { ...input, command } : input, cwd, state);
  remember(state.calls, callId, openCallOf(action, tool));
  const { at, agent, line } = place;
  const call = { type: 'call' as const, at, agent, line, callId, tool, action };
  run.emit(command ? { ...call, linksAsOther: true } : call);
  if (!place.agent) {
    state.last = 'call';
    state.usedShell ||= action.kind === 'shell';
  }
  const early = state.early.get(callId);
  if (!early) return;
  state.early.delete(callId);
  readAnswer(state, run, place, callId, early);
}

export function readUser(state: ClaudeState, run: RunWriter, place: Place, record: Fields): void {
  const blocks = blocksOf(fields(record.message).content);
  let answers = false;
  for (const block of blocks) {
    if (block.type !== 'tool_result') continue;
    const detail = answers ? undefined : (record.toolUseResult ?? record.tool_use_result);
    readAnswer(state, run, place, string(block.tool_use_id) ?? '', answerOf(block, detail));
    answers = true;
  }
  if (answers && blocks.length === 1) return;
  const text = answers ? wordsIn(blocks.filter(({ type }) => type === 'text')) : wordsIn(blocks);
  readUserText(state, run, place, text, record, answers);
}

/** A message that Claude Code wrote in the model's place: a filler, or a limit or login error. */
function readSynthetic(state: ClaudeState, run: RunWriter, place: Place, text: string): void {
  if (text === 'No response requested.') return place.agent ? undefined : settleStop(state, run, true);
  if (!place.agent) {
    settleCommand(state, run, true);
    breakOff(state, run);
  }
  run.emit({ type: 'notice', ...place, source: 'error', text });
}

/** `folder` is where its commands start if the record does not say. A subagent's `cd` lasts for one call only. */
export function readAssistant(state: ClaudeState, run: RunWriter, place: Place, record: Fields, folder?: string): void {
  const cwd = folderOfRecord(state, place, record) ?? folder;
  const message = fields(record.message);
  const blocks = blocksOf(message.content);
  if (message.model === '<synthetic>' || record.isApiErrorMessage === true) {
    return readSynthetic(state, run, place, wordsIn(blocks));
  }
  const { at, agent, line } = place;
  const main = !agent;
  const reason = message.stop_reason;
  if (main) {
    const id = string(message.id);
    withdrawStop(state, run);
    // A Stop hook can be recorded between the thinking and its reply.
    if (state.last !== 'thinking' && (id === undefined || id !== state.lastMessageId)) settleStop(state, run, false);
    settleCommand(state, run, true);
    state.lastMessageId = id;
    state.lastPlace = { at, line };
    if (message.model !== state.model) run.describe({ model: (state.model = string(message.model)) });
  }
  for (const block of blocks) {
    if (block.type === 'tool_use') {
      if (!block.id || !state.calls.has(block.id as string)) readCall(state, run, place, block, cwd);
    } else if (block.type === 'thinking') {
      run.emit({ type: 'thinking', at, agent, line, text: string(block.thinking) ?? '' });
      if (main) state.last = 'thinking';
    } else if (block.type === 'text' && typeof block.text === 'string' && block.text !== '(no content)') {
      run.emit({ type: 'reply', at, agent, line, text: block.text });
      if (!main || block.text.trim() === '') continue;
      state.last = reason === 'tool_use' || reason === 'max_tokens' ? 'preamble' : 'reply';
      state.lastReply = block.text.slice(-200);
    }
  }
  if (!main) return;
  state.marksStops ||= reason === 'end_turn';
  const ends = reason === 'end_turn' || reason === 'stop_sequence' || reason === 'refusal';
  state.ended = (state.ended && state.last !== 'call') || (ends && state.last === 'reply');
}
