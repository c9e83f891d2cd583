import { FunctionTool, Gemini, InMemoryRunner, LlmAgent, StreamingMode } from '@google/adk';
import { apiKey, prompts, save, url } from './given.mjs';
import { OWN_TOOLS } from './own-tools.mjs';

process.env.GOOGLE_GEMINI_BASE_URL = url;
const tools = OWN_TOOLS.map((tool) => new FunctionTool(tool));
const agent = new LlmAgent({ name: 'coder', model: new Gemini({ model: 'gemini-2.5-pro', apiKey }), tools });
const runner = new InMemoryRunner({ appName: 'shop', agent });
const session = { appName: 'shop', userId: 'dev', sessionId: 'first' };
const runConfig = { streamingMode: StreamingMode.SSE };

await runner.sessionService.createSession(session);
for (const text of prompts)
  await Array.fromAsync(runner.runAsync({ ...session, runConfig, newMessage: { role: 'user', parts: [{ text }] } }));
save('session', await runner.sessionService.getSession(session));
