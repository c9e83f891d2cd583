import { anthropic, type Call } from '../dialects';
import { DESCRIPTION as description, KEY, PAUSE, type Agent } from './agent';

const shell = (command: string, more = {}): Call => ({
  tool: 'run_shell_command',
  args: { command, is_background: false, ...more },
});

export const qwenCode: Agent = {
  dialect: anthropic,
  tools: {
    shell,
    read: (file_path) => ({ tool: 'read_file', args: { file_path } }),
    write: (file_path, content) => ({ tool: 'write_file', args: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({ tool: 'edit', args: { file_path, old_string, new_string } }),
    impatient: (command) => shell(command, { timeout: 2000 }),
    background: { start: (command) => shell(command, { is_background: true }), wait: () => shell(PAUSE) },
    subagent: {
      start: (prompt) => ({ tool: 'agent', args: { description, prompt, run_in_background: false } }),
      end: (reply) => ({ reply }),
    },
  },
  args: (prompt, again) => [
    ...(again ? ['--continue'] : []),
    ...['--yolo', '--auth-type', 'anthropic', '--output-format', 'stream-json', prompt],
  ],
  env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, ANTHROPIC_MODEL: 'claude-sonnet-4-5' }),
  files: () => ({
    '.qwen/settings.json': JSON.stringify({
      general: { enableAutoUpdate: false },
      memory: { enableManagedAutoMemory: false },
      privacy: { usageStatisticsEnabled: false },
    }),
  }),
  saved: { folder: '.qwen/projects', names: /\.jsonl$/ },
};
