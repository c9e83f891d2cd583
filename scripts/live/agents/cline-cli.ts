import { chat, type Call } from '../dialects';
import { KEY, type Agent } from './agent';

const PROVIDER = 'openai-compatible';
const shell = (command: string): Call => ({ tool: 'run_commands', args: { commands: [command] } });

export const clineCli: Agent = {
  dialect: chat,
  tools: {
    shell,
    read: (path) => ({ tool: 'read_files', args: { files: [{ path }] } }),
    write: (path, new_text) => ({ tool: 'editor', args: { path, new_text } }),
    edit: (path, old_text, new_text) => ({ tool: 'editor', args: { path, old_text, new_text } }),
    impatient: shell,
    finish: (summary) => ({ tool: 'submit_and_exit', args: { summary, verified: true } }),
  },
  prepare: (url) => ['auth', PROVIDER, '--apikey', KEY, '--modelid', 'claude-sonnet-4-5', '--baseurl', `${url}/v1`],
  args: (prompt) => ['--json', '--provider', PROVIDER, prompt],
  onePrompt: true,
  env: () => ({ CLINE_NO_AUTO_UPDATE: '1' }),
  saved: { folder: '.cline/data/sessions', names: /\.messages\.json$/ },
};
