import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { Agent, applyDiff, applyPatchTool, OpenAIProvider, Runner, shellTool, tool } from '@openai/agents';
import { apiKey, prompts, save, url } from './given.mjs';
import { OWN_TOOLS } from './own-tools.mjs';

function outputOf(command, timeout) {
  const { stdout, stderr, status, signal } = spawnSync('sh', ['-c', command], { encoding: 'utf8', timeout });
  return { stdout, stderr, outcome: signal ? { type: 'timeout' } : { type: 'exit', exitCode: status } };
}

const shell = shellTool({
  shell: { run: ({ commands, timeoutMs }) => ({ output: commands.map((command) => outputOf(command, timeoutMs)) }) },
  needsApproval: async (_context, { commands }) => commands[0].includes('refused'),
});
const editor = {
  createFile: ({ path, diff }) => writeFileSync(path, applyDiff('', diff, 'create')),
  updateFile: ({ path, diff }) => writeFileSync(path, applyDiff(readFileSync(path, 'utf8'), diff)),
};
const tools = [shell, applyPatchTool({ editor }), ...OWN_TOOLS.map(tool)];
const agent = new Agent({ name: 'Coder', model: 'scripted', tools });
const runner = new Runner({ tracingDisabled: true, modelProvider: new OpenAIProvider({ baseURL: url, apiKey }) });

/** Turns down whatever needs approval. */
async function runToEnd(input) {
  const result = await runner.run(agent, input, { stream: true, maxTurns: 50 });
  await Array.fromAsync(result);
  if (result.interruptions.length === 0) return result;
  for (const request of result.interruptions) result.state.reject(request);
  return runToEnd(result.state);
}

let result = { history: [] };
for (const content of prompts) result = await runToEnd([...result.history, { role: 'user', content }]);
save('history', result.history);
const { $schemaVersion, originalInput, generatedItems } = result.state.toJSON();
save('state', { $schemaVersion, originalInput, generatedItems });
