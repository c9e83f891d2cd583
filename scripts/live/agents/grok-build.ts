import { chat, type Call } from '../dialects';
import { DESCRIPTION as description, KEY, lastMatch, type Agent } from './agent';

const shell = (command: string, more = {}): Call => ({
  tool: 'run_terminal_command',
  args: { command, description, ...more },
});

export const grokBuild: Agent = {
  dialect: chat,
  tools: {
    shell,
    read: (target_file) => ({ tool: 'read_file', args: { target_file } }),
    write: (file_path, content) => ({ tool: 'write', args: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({
      tool: 'search_replace',
      args: { file_path, old_string, new_string },
    }),
    // A task that nobody waited for would wake the agent after its stop.
    background: {
      start: (command) => shell(command, { background: true }),
      wait: (request) => ({
        tool: 'get_command_or_subagent_output',
        args: { task_ids: [lastMatch(request, /<task-id>([\w-]{36})/g)], timeout_ms: 5000 },
      }),
    },
    subagent: {
      start: (prompt) => ({ tool: 'spawn_subagent', args: { description, prompt, background: false } }),
      end: (reply) => ({ reply }),
    },
  },
  args: (prompt, again) => [
    ...(again ? ['--continue'] : []),
    ...['--always-approve', '--model', 'scripted', '--output-format', 'streaming-json', '-p', prompt],
  ],
  env: () => ({}),
  files: (url) => ({
    '.grok/config.toml': `[model.scripted]
model = "scripted"
base_url = "${url}/v1"
api_key = "${KEY}"
context_window = 1000000
[features]
session_recap = false
title_refresh = false
turn_summary = false
`,
  }),
  saved: { folder: '.grok/sessions', names: /(?:updates\.jsonl|meta\.json)$/ },
};
