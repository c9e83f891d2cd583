import { anthropic } from '../dialects';
import { DESCRIPTION as description, KEY, PAUSE, type Agent } from './agent';

export const claudeCode: Agent = {
  dialect: anthropic,
  tools: {
    shell: (command) => ({ tool: 'Bash', args: { command } }),
    read: (file_path) => ({ tool: 'Read', args: { file_path } }),
    write: (file_path, content) => ({ tool: 'Write', args: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({ tool: 'Edit', args: { file_path, old_string, new_string } }),
    background: {
      start: (command) => ({ tool: 'Bash', args: { command, run_in_background: true } }),
      wait: () => ({ tool: 'Bash', args: { command: PAUSE } }),
    },
    subagent: {
      start: (prompt) => ({ tool: 'Agent', args: { description, prompt, run_in_background: false } }),
      end: (reply) => ({ reply }),
    },
  },
  args: (prompt, again) => [
    ...(again ? ['--continue'] : []),
    ...['-p', prompt, '--verbose', '--output-format', 'stream-json'],
    ...['--permission-mode', 'default', '--allowedTools', 'Bash,Read,Write,Edit,Agent'],
  ],
  env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }),
  files: (_url, hooks) => ({ '.claude/settings.json': `{ "hooks": ${hooks} }` }),
  saved: { folder: '.claude/projects', names: /\.jsonl$/ },
};
