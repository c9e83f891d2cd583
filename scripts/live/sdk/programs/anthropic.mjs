import Anthropic from '@anthropic-ai/sdk';
import { betaAgentToolset20260401 } from '@anthropic-ai/sdk/tools/agent-toolset/node';
import { apiKey, prompts, save, url } from './given.mjs';

const client = new Anthropic({ baseURL: url, apiKey });
const tools = betaAgentToolset20260401({ workdir: process.cwd() });
const settings = { model: 'scripted', max_tokens: 1000, stream: true, thread: false, tools };

let messages = [];
for (const content of prompts) {
  const runner = client.beta.messages.toolRunner({ ...settings, messages: [...messages, { role: 'user', content }] });
  await runner.runUntilDone();
  messages = runner.params.messages;
}
save('messages', messages);
process.exit();
