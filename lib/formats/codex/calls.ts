import type { Action } from '../../model/event';
import { remember } from '../bounded';
import { commandId } from '../common/dialogue';
import { decoded, fields, name, string, type Fields } from '../common/fields';
import type { RunWriter } from '../format';
import { toolAction } from './commands';
import { endingOf, type Ending } from './endings';
import { readScript } from './script';
import { brokenEndings } from './script-failure';
import { printingOf, scriptAnswerOf, scriptEndings, type Part } from './script-output';
import { longestTime, waitOf } from './script-time';
import type { CodexState, OpenCall } from './state';

export const gistOf = (action: Action | undefined): string | undefined =>
  action?.kind === 'shell' ? action.command.slice(0, 300) : undefined;

function partOf(callId: string, action: Action, args: Fields): Part {
  const jobId = action.kind === 'poll' ? action.jobId : undefined;
  return { callId, kind: action.kind, jobId, gist: gistOf(action), waits: waitOf(action, args) };
}

export function readCall(state: CodexState, run: RunWriter, item: Fields, at?: string): void {
  const callId = string(item.call_id, item.id) ?? '';
  const tool = string(item.name) ?? String(item.type).replace(/_call$/, '');
  const raw = item.arguments ?? item.input ?? item.action;
  const source = item.type === 'custom_tool_call' && tool === 'exec' ? string(raw) : undefined;
  const args = item.type === 'custom_tool_call' ? { input: raw } : fields(decoded(raw));
  const { calls: inner, templates } = readScript(source ?? '');

  const parts = (inner.length > 0 ? inner : [{ tool, args }]).map((call, index) => {
    const action = toolAction(call.tool, call.args, state.where) ?? {
      kind: 'other',
      input: string(raw) ?? JSON.stringify(raw ?? {}),
    };
    const id = commandId(callId, index);
    const part = partOf(id, action, call.args);
    if (source !== undefined && action.kind === 'other') part.workedOut = call.tool;
    run.emit({ type: 'call', at, callId: id, tool: call.tool, action });
    return part;
  });
  state.last = 'call';
  // These run on the provider's side, and have no output record.
  if (item.type === 'web_search_call' || item.type === 'image_generation_call') {
    return run.emit({ type: 'result', at, callId, status: item.status === 'failed' ? 'error' : 'ok', output: '' });
  }
  const script =
    source === undefined
      ? undefined
      : {
          printing: printingOf(source, templates),
          clock: { startedAt: at, waited: 0, answers: 0 },
          blocks: [],
        };
  remember(state.calls, callId, { parts, script, cellId: tool === 'wait' ? name(args.cell_id) : undefined });
  const early = state.early.get(callId);
  if (early) answer(state, run, callId, early, at);
}

function emitResult(state: CodexState, run: RunWriter, part: Part, ending: Ending, at?: string): void {
  const jobId = ending.status === 'denied' ? undefined : (part.jobId ?? ending.jobId);
  if (jobId && ending.status === 'running')
    remember(state.jobs, jobId, (state.jobs.get(jobId) ?? 0) + ending.output.length);
  else if (jobId) state.jobs.delete(jobId);
  run.emit({ type: 'result', at, callId: part.callId, ...ending, jobId });
  for (const { callId, tool, action, ending } of part.runs ?? []) {
    run.emit({ type: 'call', at, callId, tool, action, unlinked: true });
    run.emit({ type: 'result', at, callId, ...ending });
  }
}

/** A script that outlasts its call gets its results when a later `wait` sees it end. */
function answerScript(state: CodexState, run: RunWriter, call: OpenCall, blocks: string[], at?: string): void {
  const script = call.script!;
  const answer = scriptAnswerOf(blocks) ?? { outcome: 'terminated', seconds: 0, blocks };
  script.blocks.push(...answer.blocks.slice(0, 1000));
  script.clock.waited += answer.seconds;
  script.clock.answers++;
  if (answer.cellId) return remember(state.cells, answer.cellId, call);
  const whole = { outcome: answer.outcome, seconds: longestTime(script.clock, at), blocks: script.blocks };
  const endingsOf = answer.outcome === 'completed' ? scriptEndings : brokenEndings;
  const { endings, rest } = endingsOf(call.parts, whole, script.printing);
  call.parts.forEach((part, index) => emitResult(state, run, part, endings[index]!, at));
  if (rest) run.emit({ type: 'notice', at, source: 'system', text: rest });
}

function answer(state: CodexState, run: RunWriter, callId: string, blocks: string[], at?: string): void {
  const call = state.calls.get(callId);
  if (!call) return remember(state.early, callId, blocks);
  state.calls.delete(callId);
  state.early.delete(callId);
  if (call.script) return answerScript(state, run, call, blocks, at);
  const part = call.parts[0]!;
  const awaited = call.cellId === undefined ? undefined : state.cells.get(call.cellId);
  if (awaited) {
    state.cells.delete(call.cellId!);
    answerScript(state, run, awaited, blocks, at);
  }
  const ending = endingOf(part.kind, awaited ? (blocks[0] ?? '').split('\n', 1)[0]! : blocks.join('\n'));
  const unsettled = ending.status === 'ok' && ending.exitCode === undefined;
  emitResult(state, run, part, (unsettled && part.recorded) || ending, at);
}

export function readOutput(state: CodexState, run: RunWriter, item: Fields, at?: string): void {
  const output = fields(item.output).content ?? item.output ?? '';
  const textOf = (block: unknown): string =>
    string(block, fields(block).text) ?? (fields(block).type === 'input_image' ? '[image]' : JSON.stringify(block));
  answer(state, run, string(item.call_id) ?? '', Array.isArray(output) ? output.map(textOf) : [textOf(output)], at);
}
