import { createAnthropic } from '@ai-sdk/anthropic';
import { Agent } from '@mastra/core/agent';
import { LocalFilesystem, LocalSandbox, Workspace } from '@mastra/core/workspace';
import { apiKey, prompts, save, url } from './given.mjs';

const workspace = new Workspace({
  filesystem: new LocalFilesystem({ basePath: process.cwd() }),
  sandbox: new LocalSandbox({ workingDirectory: process.cwd() }),
});
const model = createAnthropic({ baseURL: url, apiKey })('claude-sonnet-4-5');
const agent = new Agent({ id: 'coder', name: 'Coder', instructions: 'Write code.', model, workspace });

let all;
for (const content of prompts) {
  const result = await agent.stream([...(all?.db() ?? []), { role: 'user', content }], { maxSteps: 50 });
  await result.consumeStream();
  all = result.messageList.get.all;
}
save('stored', all.db());
save('ai-sdk-4', all.aiV4.core());
process.exit();
