import { fields, objects, outputOf, string, type Fields } from '../common/fields';

/** What a function's response holds besides `output`, or inside the `result` that Google's SDKs wrap a value in. */
function wholeResponse(response: Fields): string | undefined {
  const keys = Object.keys(response);
  if (keys.length === 1) return keys[0] === 'result' ? outputOf(response.result) : undefined;
  return keys.some((key) => /^(?:stdout|exit_?code|return_?code)$/i.test(key)) ? JSON.stringify(response) : undefined;
}

/** Gemini's, which Gemini CLI's `/chat save` also writes. The SDK for Python has its own spelling. */
function geminiPart(part: Fields): Fields | undefined {
  const call = part.functionCall ?? part.function_call;
  if (call) return { ...fields(call), type: 'tool_use' };
  if (part.thought === true) return { ...part, type: 'thinking' };
  const answer = part.functionResponse ?? part.function_response;
  if (!answer) return undefined;
  const { id, response } = fields(answer);
  const { output, error } = fields(response);
  const whole = wholeResponse(fields(response));
  const content = output ?? error ?? response;
  return { type: 'tool_result', tool_use_id: id, content, whole, is_error: error !== undefined && !whole };
}

/** Amazon Bedrock's Converse API, and Strands Agents, which keeps its messages in that shape. */
export function conversePart({ type, toolUse, toolResult, reasoningContent, reasoning }: Fields): Fields | undefined {
  if (type !== undefined) return undefined;
  if (toolUse) return { ...fields(toolUse), type: 'tool_use', id: fields(toolUse).toolUseId };
  if (reasoningContent ?? reasoning)
    return { type: 'thinking', text: fields(fields(reasoningContent).reasoningText ?? reasoning).text };
  if (!toolResult) return undefined;
  const { toolUseId, status, content } = fields(toolResult);
  const texts = objects(content).map(({ text, json }) => string(text) ?? outputOf(json));
  return { type: 'tool_result', tool_use_id: toolUseId, content: texts, is_error: status === 'error' };
}

/** A message's parts as they were written. */
export function rawPartsOf(message: Fields): Fields[] {
  const content = message.parts ?? message.content ?? message.value ?? message.text;
  return objects([content].flat().map((part) => (typeof part === 'string' ? { type: 'text', text: part } : part)));
}

/** Parts that have no type are given Anthropic's. */
export function partsOf(message: Fields): Fields[] {
  return rawPartsOf(message).map((part) => geminiPart(part) ?? conversePart(part) ?? part);
}
