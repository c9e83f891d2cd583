import { anthropic, type Call } from '../dialects';
import { DESCRIPTION as description, KEY, PAUSE, type Agent } from './agent';

const shell = (command: string, more = {}): Call => ({
  tool: 'Execute',
  args: { command, summary: description, riskLevel: 'low', riskLevelReason: description, ...more },
});

const GO_ON_ONCE = 'test -e ~/went-on || { touch ~/went-on; echo "Look again." >&2; exit 2; }';

// With no account it neither resumes a run nor starts a subagent, so a hook turns down its first stop.
export const droid: Agent = {
  dialect: anthropic,
  tools: {
    shell,
    read: (file_path) => ({ tool: 'Read', args: { file_path } }),
    write: (file_path, content) => ({ tool: 'Create', args: { file_path, content } }),
    edit: (file_path, old_str, new_str) => ({ tool: 'Edit', args: { file_path, old_str, new_str } }),
    impatient: (command) => shell(command, { timeout: 2 }),
    background: { start: (command) => shell(command, { fireAndForget: true }), wait: () => shell(PAUSE) },
  },
  args: (prompt) => [
    'exec',
    '--auto',
    'high',
    '--model',
    'custom:scripted-0',
    '--output-format',
    'stream-json',
    prompt,
  ],
  onePrompt: true,
  env: () => ({}),
  files: (baseUrl) => ({
    '.factory/settings.json': JSON.stringify({
      customModels: [
        { model: 'claude-sonnet-4-5', displayName: 'scripted', provider: 'anthropic', baseUrl, apiKey: KEY },
      ],
      hooks: { Stop: [{ hooks: [{ type: 'command', command: GO_ON_ONCE }] }] },
    }),
  }),
  saved: { folder: '.factory/sessions', names: /\.jsonl$/ },
};
