import { anthropic } from '../dialects';
import { KEY, type Agent } from './agent';

export const pi: Agent = {
  dialect: anthropic,
  tools: {
    shell: (command) => ({ tool: 'bash', args: { command } }),
    read: (path) => ({ tool: 'read', args: { path } }),
    write: (path, content) => ({ tool: 'write', args: { path, content } }),
    edit: (path, oldText, newText) => ({ tool: 'edit', args: { path, edits: [{ oldText, newText }] } }),
    impatient: (command) => ({ tool: 'bash', args: { command, timeout: 2 } }),
  },
  args: (prompt, again) => [
    ...(again ? ['--continue'] : []),
    ...['--offline', '--mode', 'json', '--model', 'anthropic/claude-sonnet-4-5', '-p', prompt],
  ],
  env: () => ({ ANTHROPIC_API_KEY: KEY }),
  files: (url) => ({ '.pi/agent/models.json': JSON.stringify({ providers: { anthropic: { baseUrl: url } } }) }),
  saved: { folder: '.pi/agent/sessions', names: /\.jsonl$/ },
};
