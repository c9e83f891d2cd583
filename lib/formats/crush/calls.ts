import { commandId } from '../common/dialogue';
import { decoded, fields, name, objects, type Fields } from '../common/fields';

export interface Call {
  id: string;
  tool: string;
  input: unknown;
  args: Fields;
}

/** The call that each part makes or answers. Some providers give a call twice under one id, and Crush runs both. */
export function callsOf(messages: Fields[]): Map<Fields, Call> {
  const calls = new Map<Fields, Call>();
  const awaited = new Map<string, { made: Call[]; answered: number }>();
  for (const { role, parts } of messages) {
    if (role === 'assistant') awaited.clear();
    for (const part of objects(parts)) {
      const id = name(part.tool_call_id) ?? 'call';
      const alike = awaited.get(id) ?? { made: [], answered: 0 };
      if (part.type === 'tool_call') {
        const { input } = part;
        const tool = name(part.name) ?? 'tool';
        alike.made.push({ id: commandId(id, alike.made.length), tool, input, args: fields(decoded(input)) });
        awaited.set(id, alike);
        calls.set(part, alike.made.at(-1)!);
      } else if (part.type === 'tool_result' && alike.answered < alike.made.length)
        calls.set(part, alike.made[alike.answered++]!);
    }
  }
  return calls;
}
