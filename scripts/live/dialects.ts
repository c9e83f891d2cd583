import { fields, type Fields } from '../../lib/formats/common/fields';

/** `args` is text for a tool that takes free text. */
export interface Call {
  tool: string;
  args: Fields | string;
}

export type Part = Call | { reply: string } | { thought: string };

/** Gives one message as the events of a maker's streaming API. `n` counts the messages. */
export type Dialect = (parts: Part[], n: number, request: Fields) => Fields[];

const idOf = (prefix: string, n: number, index = 0): string =>
  `${prefix}_scripted${String(n * 10 + index).padStart(12, '0')}`;

const isCall = (part: Part): part is Call => 'tool' in part;

function anthropicBlock(part: Part, id: string): [start: Fields, delta: Fields] {
  if (isCall(part)) {
    const delta = { type: 'input_json_delta', partial_json: JSON.stringify(part.args) };
    return [{ type: 'tool_use', id, name: part.tool, input: {} }, delta];
  }
  const [type, text] = 'reply' in part ? ['text', part.reply] : ['thinking', part.thought];
  return [
    { type, [type]: '' },
    { type: `${type}_delta`, [type]: text },
  ];
}

export const anthropic: Dialect = (parts, n, { model }) => {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: idOf('msg', n), type: 'message', role: 'assistant', model, content: [], usage };
  const blocks = parts.flatMap((part, index) => {
    const [content_block, delta] = anthropicBlock(part, idOf('toolu', n, index));
    return [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: parts.some(isCall) ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
};

function responseItem(part: Part, id: string): Fields {
  if ('thought' in part) return { type: 'reasoning', id, summary: [{ type: 'summary_text', text: part.thought }] };
  if ('reply' in part)
    return {
      type: 'message',
      id,
      role: 'assistant',
      status: 'completed',
      content: [{ type: 'output_text', text: part.reply }],
    };
  // The API's own tools have items of their own.
  if (part.tool.endsWith('_call'))
    return { type: part.tool, id, call_id: id, status: 'completed', ...fields(part.args) };
  const call = { id: `fc_${id}`, call_id: id, name: part.tool };
  return typeof part.args === 'string'
    ? { type: 'custom_tool_call', ...call, input: part.args }
    : { type: 'function_call', ...call, arguments: JSON.stringify(part.args) };
}

export const responses: Dialect = (parts, n) => {
  const response = { id: idOf('resp', n), usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
  const items = parts.map((part, index) => responseItem(part, idOf(isCall(part) ? 'call' : 'msg', n, index)));
  return [
    { type: 'response.created', response },
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response: { ...response, output: items } },
  ];
};

export const chat: Dialect = (parts, n, { model }) => {
  const calls = parts.filter(isCall);
  const head = { id: idOf('chat', n), object: 'chat.completion.chunk', created: 1, model };
  const chunk = (choice: Fields): Fields => ({ ...head, choices: [{ index: 0, ...choice }] });
  const deltas = parts.map((part): Fields => {
    if (!isCall(part)) return 'reply' in part ? { content: part.reply } : { reasoning_content: part.thought };
    const index = calls.indexOf(part);
    const called = { name: part.tool, arguments: JSON.stringify(part.args) };
    return { tool_calls: [{ index, id: idOf('call', n, index), type: 'function', function: called }] };
  });
  return [
    ...deltas.map((delta) => chunk({ delta: { role: 'assistant', ...delta } })),
    chunk({ delta: {}, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }),
  ];
};

export const google: Dialect = (given) => {
  const parts = given.map((part) => {
    if (isCall(part)) return { functionCall: { name: part.tool, args: part.args } };
    return 'reply' in part ? { text: part.reply } : { text: part.thought, thought: true };
  });
  const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }];
};
