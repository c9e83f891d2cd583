export interface AgentLocation {
  agent: string;
  /** The folder to drop. `~` is the home folder, on Windows too. */
  where: string;
  /** Set where the system makes a difference. `where` is then the Linux one. */
  macOS?: string;
  windows?: string;
  caveat?: string;
}

function inVsCode(agent: string, folder: string): AgentLocation {
  const path = `Code/User/${folder}`;
  const windows = `%APPDATA%\\${path.replaceAll('/', '\\')}`;
  return { agent, where: `~/.config/${path}`, macOS: `~/Library/Application Support/${path}`, windows };
}

/** Where each agent keeps its transcripts. It imports nothing, so that the first screen can show it. */
export const AGENT_LOCATIONS: AgentLocation[] = [
  { agent: 'Claude Code', where: '~/.claude/projects' },
  { agent: 'Codex', where: '~/.codex/sessions' },
  { agent: 'Cursor', where: '~/.cursor/projects', caveat: 'It saves no results, so no check is seen to fail.' },
  { agent: 'Gemini CLI', where: '~/.gemini/tmp' },
  { agent: 'Qwen Code', where: '~/.qwen/projects' },
  { agent: 'OpenCode', where: '~/.local/share/opencode' },
  { agent: 'Droid', where: '~/.factory/sessions' },
  { agent: 'Grok Build', where: '~/.grok/sessions' },
  { agent: 'Kimi Code', where: '~/.kimi-code/sessions' },
  { agent: 'Goose', where: '~/.local/share/goose/sessions', windows: '%APPDATA%\\Block\\goose\\data\\sessions' },
  { agent: 'Crush', where: '<project>/.crush' },
  { agent: 'pi', where: '~/.pi/agent/sessions' },
  { agent: 'Copilot CLI', where: '~/.copilot/session-state' },
  inVsCode('Copilot in VS Code', 'workspaceStorage'),
  inVsCode('Cline in VS Code', 'globalStorage/saoudrizwan.claude-dev/tasks'),
  { agent: 'Cline CLI', where: '~/.cline/data/sessions' },
];
