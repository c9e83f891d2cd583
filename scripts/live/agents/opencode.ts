import { anthropic } from '../dialects';
import { DESCRIPTION as description, KEY, lastMatch, type Agent } from './agent';

export const openCode: Agent = {
  dialect: anthropic,
  tools: {
    shell: (command) => ({ tool: 'bash', args: { command } }),
    read: (filePath) => ({ tool: 'read', args: { filePath } }),
    write: (filePath, content) => ({ tool: 'write', args: { filePath, content } }),
    edit: (filePath, oldString, newString) => ({ tool: 'edit', args: { filePath, oldString, newString } }),
    impatient: (command) => ({ tool: 'bash', args: { command, timeout: 2000 } }),
    subagent: {
      start: (prompt) => ({ tool: 'task', args: { description, prompt, subagent_type: 'general' } }),
      end: (reply) => ({ reply }),
    },
  },
  // It puts quotes around an argument that has spaces.
  args: (prompt, again) => [
    ...['run', '--pure', '--format', 'json', '--thinking', '--model', 'anthropic/claude-sonnet-4-5'],
    ...(again ? ['--continue'] : []),
    ...prompt.split(' '),
  ],
  env: () => ({ ANTHROPIC_API_KEY: KEY, OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_LSP_DOWNLOAD: '1' }),
  files: (url) => ({
    '.config/opencode/opencode.json': JSON.stringify({
      autoupdate: false,
      share: 'disabled',
      provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
    }),
  }),
  saved: (printed) => ['export', lastMatch(printed, /"sessionID":"(\w+)"/g)],
  database: { path: '.local/share/opencode/opencode.db', tables: ['session', 'message', 'part'] },
};
