// Agent frameworks keep each message inside a record of their own.

import { isObject } from '../../model/json';
import { fields, type Fields } from '../common/fields';
import { langChainMessage } from './langchain';

/** Stands for a record that holds nothing to read. */
const NOTHING = { role: 'system', content: '' };

/** Google's ADK. The pieces of a streamed message come again, whole. */
function adkEvent(event: Fields): Fields | undefined {
  if (!('author' in event && ('invocationId' in event || 'invocation_id' in event))) return undefined;
  if (event.partial === true || !isObject(event.content)) return NOTHING;
  return { ...event.content, timestamp: event.timestamp, model: event.modelVersion ?? event.model_version };
}

function mastraMessage(message: Fields): Fields | undefined {
  const { format, parts, metadata } = fields(message.content);
  if (format !== 2 || !Array.isArray(parts)) return undefined;
  return { role: message.role, createdAt: message.createdAt, model: fields(metadata).modelId, parts };
}

/** OpenAI's Agents SDK. A request for approval repeats its call. */
function runItem({ type, rawItem, raw_item }: Fields): Fields | undefined {
  const item = rawItem ?? raw_item;
  if (!isObject(item)) return undefined;
  return type === 'tool_approval_item' ? NOTHING : item;
}

/** The message in a record, which may be the record itself. */
export function messageIn(record: Fields): Fields {
  return langChainMessage(record) ?? adkEvent(record) ?? mastraMessage(record) ?? runItem(record) ?? record;
}
