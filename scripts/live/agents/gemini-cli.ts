import { google, type Call } from '../dialects';
import { KEY, lastMatch, type Agent } from './agent';

const shell = (command: string): Call => ({ tool: 'run_shell_command', args: { command } });

export const geminiCli: Agent = {
  dialect: google,
  tools: {
    shell,
    read: (file_path) => ({ tool: 'read_file', args: { file_path } }),
    write: (file_path, content) => ({ tool: 'write_file', args: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({
      tool: 'replace',
      args: { file_path, instruction: 'Mend it.', old_string, new_string },
    }),
    impatient: shell,
    background: {
      start: (command) => ({ tool: 'run_shell_command', args: { command, is_background: true } }),
      wait: (request) => ({
        tool: 'read_background_output',
        args: { pid: Number(lastMatch(request, /PID: (\d+)/g)), delay_ms: 5000 },
      }),
    },
    subagent: {
      start: (prompt) => ({ tool: 'invoke_agent', args: { agent_name: 'generalist', prompt } }),
      end: (response) => ({ tool: 'complete_task', args: { result: { response } } }),
    },
  },
  args: (prompt, again) => [
    ...(again ? ['--resume', 'latest'] : []),
    ...['-p', prompt, '--output-format', 'stream-json'],
    ...['--model', 'gemini-2.5-pro', '--approval-mode', 'yolo', '--skip-trust'],
  ],
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
  files: (_url, hooks) => ({
    '.gemini/settings.json': `{
  // A comment, which install must keep.
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
  "tools": { "shell": { "inactivityTimeout": 8 } },
  "hooks": ${hooks},
  "privacy": { "usageStatisticsEnabled": false }
}
`,
  }),
  saved: { folder: '.gemini/tmp', names: /\/chats\/.*\.jsonl$/ },
};
