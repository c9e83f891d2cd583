import { chat, type Call } from '../dialects';
import { DESCRIPTION as description, KEY, PAUSE, type Agent } from './agent';

const shell = (command: string, more = {}): Call => ({ tool: 'Bash', args: { command, ...more } });

export const kimiCode: Agent = {
  dialect: chat,
  tools: {
    shell,
    read: (path) => ({ tool: 'Read', args: { path } }),
    write: (path, content) => ({ tool: 'Write', args: { path, content } }),
    edit: (path, old_string, new_string) => ({ tool: 'Edit', args: { path, old_string, new_string } }),
    background: {
      start: (command) => shell(command, { run_in_background: true, description }),
      wait: () => shell(PAUSE),
    },
    subagent: { start: (prompt) => ({ tool: 'Agent', args: { description, prompt } }), end: (reply) => ({ reply }) },
  },
  args: (prompt, again) => [...(again ? ['--continue'] : []), '--output-format', 'stream-json', '-p', prompt],
  printsMessages: true,
  env: () => ({}),
  files: (url) => ({
    '.kimi-code/config.toml': `default_model = "scripted"
[providers.local]
type = "openai"
base_url = "${url}/v1"
api_key = "${KEY}"
[models.scripted]
provider = "local"
model = "scripted"
max_context_size = 1000000
`,
  }),
  saved: { folder: '.kimi-code/sessions', names: /wire\.jsonl$/ },
};
