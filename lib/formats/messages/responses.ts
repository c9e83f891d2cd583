import { hearCall, hearResult, type ChatState } from '../common/chat';
import { commandId, type Dialogue } from '../common/dialogue';
import { fields, name, objects, outputOf, string, textOf, type Fields } from '../common/fields';
import { isDistinctive } from '../run/moments';

const PATCH_OPS = new Map<unknown, 'create' | 'delete'>([
  ['create_file', 'create'],
  ['delete_file', 'delete'],
]);

export function isItem(item: Fields): boolean {
  const type = string(item.type) ?? '';
  if (type === 'reasoning') return Array.isArray(item.summary);
  return /_call(?:_output|_result)?$/.test(type) && ('call_id' in item || 'callId' in item);
}

/** An item of OpenAI's Responses API, other than a message. Its Agents SDK for JavaScript respells them. */
export function readItem(chat: ChatState, item: Fields, talk: Dialogue): void {
  const type = name(item.type, item.role) ?? '(no type)';
  const id = name(item.call_id, item.callId, item.id);
  const itemId = 'callId' in item ? string(item.id) : undefined;
  const linksAsId = itemId && isDistinctive(itemId) ? itemId : undefined;
  const call = (tool: string, input: unknown): void => hearCall(chat, id, tool, input, talk, linksAsId);
  const action = fields(item.action);
  switch (type) {
    case 'reasoning':
      return talk.think(textOf(item.content) || textOf(item.summary));
    case 'function_call':
    case 'custom_tool_call':
      return call(name(item.name) ?? 'tool', item.arguments ?? item.input);
    case 'local_shell_call':
      return call('local_shell', action);
    case 'shell_call':
      return call('run_commands', action);
    case 'shell_call_output':
      return objects(item.output).forEach((output, index) =>
        hearResult(chat, id && commandId(id, index), JSON.stringify(output), talk),
      );
    case 'apply_patch_call': {
      const { type: op, path, diff } = fields(item.operation);
      const change = { path: textOf(path), op: PATCH_OPS.get(op) ?? 'update', patch: string(diff) } as const;
      chat.last = 'agent';
      return talk.act(id ?? '', 'apply_patch', { kind: 'edit', changes: [change] }, linksAsId);
    }
    case 'compaction':
      return talk.compaction(textOf(item.content));
    default:
      if (/_call_(?:output|result)$/.test(type))
        return hearResult(chat, id, outputOf(item.output), talk, { failed: item.status === 'failed' });
      if (!type.endsWith('_call')) return talk.run.unknown(type);
      // A hosted tool, such as web search. Its item holds the call and whatever came of it.
      call(name(item.name) ?? type.slice(0, -'_call'.length), item.arguments ?? item.action);
      if (type !== 'computer_call')
        hearResult(chat, id, outputOf(item.output ?? item.error), talk, { failed: Boolean(item.error) });
  }
}
