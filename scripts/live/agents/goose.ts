import { chat } from '../dialects';
import { KEY, type Agent } from './agent';

export const goose: Agent = {
  dialect: chat,
  tools: {
    shell: (command) => ({ tool: 'shell', args: { command } }),
    read: (path) => ({ tool: 'shell', args: { command: `cat ${path}` } }),
    write: (path, content) => ({ tool: 'write', args: { path, content } }),
    edit: (path, before, after) => ({ tool: 'edit', args: { path, before, after } }),
    impatient: (command) => ({ tool: 'shell', args: { command, timeout_secs: 2 } }),
    subagent: { start: (instructions) => ({ tool: 'delegate', args: { instructions } }), end: (reply) => ({ reply }) },
  },
  args: (prompt, again) => [
    ...['run', '--quiet', '--name', 'cart', '--output-format', 'stream-json', '--text', prompt],
    ...(again ? ['--resume'] : []),
  ],
  env: (url) => ({
    GOOSE_PROVIDER: 'openai',
    GOOSE_MODEL: 'scripted',
    GOOSE_DISABLE_KEYRING: '1',
    OPENAI_HOST: url,
    OPENAI_API_KEY: KEY,
  }),
  saved: () => ['session', 'export', '--name', 'cart', '--format', 'json'],
  database: { path: '.local/share/goose/sessions/sessions.db', tables: ['sessions', 'messages'] },
};
