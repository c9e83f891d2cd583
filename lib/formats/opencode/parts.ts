import type { Dialogue } from '../common/dialogue';
import { fields, integer, name, outputOf, string, textOf, timeOf, type Fields } from '../common/fields';
import type { Subagents } from './subagents';

const SILENT_PARTS = new Set<unknown>(['step-start', 'step-finish', 'patch', 'snapshot', 'file', 'agent', 'retry']);

function readTool(part: Fields, talk: Dialogue, subagents?: Subagents): void {
  const state = fields(part.state);
  const { start, end } = fields(state.time);
  const metadata = fields(state.metadata);
  const id = name(part.callID);
  talk.from({ at: timeOf(start) ?? talk.place.at }).call(id, name(part.tool) ?? 'tool', state.input);
  const child = part.tool === 'task' ? { id: name(metadata.sessionId), present: false } : undefined;
  if (child?.id) subagents?.readUntil(child.id, Number(end ?? start));
  if (state.status !== 'completed' && state.status !== 'error') return;
  // A command that fails is still `completed`. `error` is for a tool that could not do its job.
  const known = {
    failed: state.status === 'error',
    ran: state.status === 'completed',
    exitCode: integer(metadata.exit),
    truncated: metadata.truncated === true,
  };
  talk.from({ at: timeOf(end) ?? talk.place.at }).result(id, outputOf(state.output ?? state.error), known, child);
}

/** One part of the agent's message. */
export function readPart(part: Fields, talk: Dialogue, subagents?: Subagents): void {
  if (part.type === 'text') talk.reply(textOf(part));
  else if (part.type === 'reasoning') talk.think(textOf(part));
  else if (part.type === 'tool') readTool(part, talk, subagents);
  else if (!SILENT_PARTS.has(part.type)) talk.run.unknown(name(part.type) ?? '(no type)');
}

export function readError(error: Fields, talk: Dialogue): void {
  const text = string(fields(error.data).message, error.name) ?? 'The request failed.';
  talk.notice(error.name === 'MessageAbortedError' ? 'interrupt' : 'error', text);
}
