export const GO = { role: 'user', content: 'Go.' };
export const DONE = { role: 'assistant', content: 'Done.' };

/** A call and its answer in OpenAI's chat messages. The id is a counter, so later moments depend on the answer. */
export const exchange = (name, args, content, id = 'call_1') => [
  { role: 'assistant', tool_calls: [{ id, function: { name, arguments: JSON.stringify(args) } }] },
  { role: 'tool', tool_call_id: id, content },
];

export const geminiExchange = (name, args, response) => [
  { role: 'model', parts: [{ functionCall: { name, args } }] },
  { role: 'user', parts: [{ functionResponse: { name, response } }] },
];
