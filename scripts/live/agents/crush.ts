import { anthropic } from '../dialects';
import { DESCRIPTION as description, KEY, lastMatch, PAUSE, type Agent } from './agent';

const MODEL = { provider: 'scripted', model: 'scripted' };

export const crush: Agent = {
  dialect: anthropic,
  tools: {
    shell: (command) => ({ tool: 'bash', args: { description, command } }),
    read: (file_path) => ({ tool: 'view', args: { file_path } }),
    write: (file_path, content) => ({ tool: 'write', args: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({ tool: 'edit', args: { file_path, old_string, new_string } }),
    background: {
      start: (command) => ({ tool: 'bash', args: { description, command, run_in_background: true } }),
      wait: (request) => [
        { tool: 'bash', args: { description, command: PAUSE } },
        { tool: 'job_output', args: { shell_id: lastMatch(request, /started with ID: (\w+)/g) } },
      ],
    },
  },
  args: (prompt) => ['run', '--quiet', prompt],
  onePrompt: true,
  startsAnew: true,
  printsMessages: true,
  env: () => ({ CRUSH_DISABLE_PROVIDER_AUTO_UPDATE: '1', CRUSH_DISABLE_METRICS: '1' }),
  files: (url) => ({
    '.config/crush/crush.json': JSON.stringify({
      options: { disable_default_providers: true },
      models: { large: MODEL, small: MODEL },
      providers: {
        scripted: {
          type: 'anthropic',
          base_url: url,
          api_key: KEY,
          models: [{ id: 'scripted', name: 'Scripted', context_window: 1_000_000, default_max_tokens: 8000 }],
        },
      },
    }),
  }),
  database: { path: '../shop/.crush/crush.db', tables: ['sessions', 'messages'] },
};
