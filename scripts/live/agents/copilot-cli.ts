import { anthropic } from '../dialects';
import { DESCRIPTION as description, KEY, lastMatch, type Agent } from './agent';

export const copilotCli: Agent = {
  dialect: anthropic,
  tools: {
    shell: (command) => ({ tool: 'bash', args: { command, description } }),
    read: (path) => ({ tool: 'view', args: { path } }),
    write: (path, file_text) => ({ tool: 'create', args: { path, file_text } }),
    edit: (path, old_str, new_str) => ({ tool: 'edit', args: { path, old_str, new_str } }),
    background: {
      start: (command) => ({ tool: 'bash', args: { command, description, mode: 'async' } }),
      wait: (request) => ({ tool: 'read_bash', args: { shellId: lastMatch(request, /shellId: (\d+)/g), delay: 5 } }),
    },
    subagent: {
      start: (prompt) => ({
        tool: 'task',
        args: { description, prompt, agent_type: 'general-purpose', name: 'checker', mode: 'sync' },
      }),
      end: (reply) => ({ reply }),
    },
  },
  args: (prompt, again) => [
    ...(again ? ['--continue'] : []),
    ...['-p', prompt, '--output-format', 'json', '--allow-all-tools', '--no-auto-update'],
  ],
  env: (url) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_MODEL: 'claude-sonnet-4.5',
    COPILOT_PROVIDER_TYPE: 'anthropic',
    COPILOT_PROVIDER_BASE_URL: url,
    COPILOT_PROVIDER_API_KEY: KEY,
  }),
  saved: { folder: '.copilot/session-state', names: /\/events\.jsonl$/ },
};
