import { ChatAnthropic } from '@langchain/anthropic';
import { createDeepAgent, LocalShellBackend } from 'deepagents';
import { apiKey, prompts, save, url } from './given.mjs';

const agent = createDeepAgent({
  model: new ChatAnthropic({ model: 'claude-sonnet-4-5', anthropicApiUrl: url, apiKey, streaming: true }),
  backend: await LocalShellBackend.create({ rootDir: process.cwd(), inheritEnv: true, timeout: 5 }),
});

let state = { messages: [] };
for (const content of prompts)
  state = await agent.invoke({ messages: [...state.messages, { role: 'user', content }] }, { recursionLimit: 300 });
save('state', state);
process.exit();
