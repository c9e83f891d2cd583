import { fields, integer, name, objects, outputOf, string, textOf, type Fields } from '../common/fields';
import { withoutShellNotes } from '../common/langchain-shell';

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['system', 'system'],
  ['tool', 'tool'],
]);

/** A message is saved as its constructor's arguments, as `{type, data}`, or as its own fields. */
function unpacked(value: Fields): { kind?: string; body: Fields } {
  if (value.lc === 1 && Array.isArray(value.id)) return { kind: string(value.id.at(-1)), body: fields(value.kwargs) };
  return { kind: string(value.type), body: fields(value.data ?? value) };
}

/** The shell of its middleware keeps the exit code beside the answer. That of Deep Agents says more inside it. */
function shellResult({ name: tool, content, artifact }: Fields): Fields | undefined {
  const exitCode = tool === 'execute' ? undefined : integer(fields(artifact).exit_code);
  return exitCode === undefined ? undefined : { output: withoutShellNotes(outputOf(content), exitCode), exitCode };
}

/** One of LangChain's messages, as a chat message. */
export function langChainMessage(value: Fields): Fields | undefined {
  if ('role' in value) return undefined;
  const { kind, body } = unpacked(value);
  const role = ROLES.get(kind?.replace(/Message(?:Chunk)?$/, '').toLowerCase() ?? '');
  // Other logs have records of the types "system" and "tool" too.
  const isSure = role === 'user' || role === 'assistant' || 'lc' in value || 'additional_kwargs' in body;
  if (!role || !('content' in body) || !(isSure || 'tool_call_id' in body)) return undefined;
  const calls = [...objects(body.tool_calls), ...objects(body.invalid_tool_calls)];
  const extra = fields(body.additional_kwargs);
  if (extra.lc_source === 'summarization') return { type: 'compaction', content: body.content };
  const { model, model_name } = fields(body.response_metadata);
  // The content may repeat each call, as the model's maker wrote it.
  const isCopy = (part: unknown): boolean =>
    calls.length > 0 && /^(?:tool_use|tool_call|function_?call)/i.test(string(fields(part).type) ?? '');
  return {
    ...body,
    role,
    content: shellResult(body) ?? [body.content].flat().filter((part) => !isCopy(part)),
    tool_calls: calls,
    model: name(model_name, model, extra.model),
    reasoning_content: extra.reasoning_content,
    reasoning: textOf(fields(extra.reasoning).summary),
  };
}
