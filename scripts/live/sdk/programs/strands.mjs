import { Agent, FileStorage, SessionManager } from '@strands-agents/sdk';
import { AnthropicModel } from '@strands-agents/sdk/models/anthropic';
import { fileEditor } from '@strands-agents/sdk/vended-tools/file-editor';
import { makeShell } from '@strands-agents/sdk/vended-tools/shell';
import { apiKey, out, prompts, url } from './given.mjs';

const agent = new Agent({
  model: new AnthropicModel({ modelId: 'scripted', maxTokens: 1000, apiKey, clientConfig: { baseURL: url } }),
  tools: [makeShell(), fileEditor],
  sessionManager: new SessionManager({ sessionId: 'shop', storage: { snapshot: new FileStorage(out) } }),
  printer: false,
});

for (const prompt of prompts) await agent.invoke(prompt);
process.exit();
