import { createAnthropic } from '@ai-sdk/anthropic';
import { readUIMessageStream, stepCountIs, streamText, tool } from 'ai';
import { apiKey, prompts, save, url } from './given.mjs';
import { OWN_TOOLS } from './own-tools.mjs';

const model = createAnthropic({ baseURL: url, apiKey })('claude-sonnet-4-5');
const tools = Object.fromEntries(
  OWN_TOOLS.map(({ name, parameters, execute }) => [name, tool({ inputSchema: parameters, execute })]),
);

const messages = [];
const shown = [];
for (const text of prompts) {
  messages.push({ role: 'user', content: text });
  const result = streamText({ model, tools, messages, stopWhen: stepCountIs(50) });
  const drafts = await Array.fromAsync(readUIMessageStream({ stream: result.toUIMessageStream() }));
  shown.push({ role: 'user', parts: [{ type: 'text', text }] }, drafts.at(-1));
  messages.push(...(await result.responseMessages));
}
save('messages', messages);
save('ui', shown);
