import { lastMatch, type Tools } from '../agents/agent';
import { anthropic, google, responses, type Call, type Dialect } from '../dialects';

export interface Sdk {
  /** Its file in programs/. */
  program: string;
  dialect: Dialect;
  tools: Tools;
}

const call = (tool: string, args: Call['args']): Call => ({ tool, args });

/** Most name their arguments alike, but for the path. */
function toolsNamed([shell, read, write, edit]: [string, string, string, string], pathKey = 'path'): Tools {
  return {
    shell: (command) => call(shell, { command }),
    read: (path) => call(read, { [pathKey]: path }),
    write: (path, content) => call(write, { [pathKey]: path, content }),
    edit: (path, old_string, new_string) => call(edit, { [pathKey]: path, old_string, new_string }),
  };
}

const FILES = ['read_file', 'write_file', 'edit_file'] as const;
const own = toolsNamed(['run_command', ...FILES]);
const noSuchTool = (command: string): Call => call('bash', { command });

const toolset: Tools = {
  ...toolsNamed(['bash', 'read', 'write', 'edit'], 'file_path'),
  // A timeout ends its shell, which turns down every command until it is restarted.
  shell: (command) => call('bash', { command, restart: command === 'cd web' }),
  impatient: (command) => call('bash', { command, timeout_ms: 2000 }),
  refused: (command) => call('bash', { command }),
};

const shellCall = (command: string, timeout_ms?: number): Call =>
  call('shell_call', { action: { commands: [command], timeout_ms } });
const patchCall = (type: string, path: string, diff: string): Call =>
  call('apply_patch_call', { operation: { type, path, diff } });
const builtIn: Tools = {
  shell: (command) => (command === 'npm test' ? own.shell(command) : shellCall(command)),
  read: own.read,
  write: (path, text) => patchCall('create_file', path, `+${text}`),
  edit: (path, before, after) => patchCall('update_file', path, `@@\n-${before}\n+${after}`),
  impatient: (command) => shellCall(command, 2000),
  refused: shellCall,
};

const RUN = 'mastra_workspace_execute_command';
const workspace: Tools = {
  ...toolsNamed([RUN, 'mastra_workspace_read_file', 'mastra_workspace_write_file', 'mastra_workspace_edit_file']),
  impatient: (command) => call(RUN, { command, timeout: 2 }),
  background: {
    start: (command) => call(RUN, { command, background: true }),
    wait: (request) =>
      call('mastra_workspace_get_process_output', { pid: lastMatch(request, /\(PID: (\d+)/g), wait: true }),
  },
};

const deep = toolsNamed(['execute', ...FILES], 'file_path');
const middleware = toolsNamed(['shell', ...FILES]);

const vended: Tools = {
  shell: middleware.shell,
  read: (path) => call('fileEditor', { command: 'view', path }),
  write: (path, file_text) => call('fileEditor', { command: 'create', path, file_text }),
  edit: (path, old_str, new_str) => call('fileEditor', { command: 'str_replace', path, old_str, new_str }),
  impatient: (command) => call('shell', { command, timeout: 2 }),
};

export const SDKS: Record<string, Sdk> = {
  anthropic: { program: 'anthropic.mjs', dialect: anthropic, tools: toolset },
  'openai-agents': { program: 'openai-agents.mjs', dialect: responses, tools: builtIn },
  'ai-sdk': { program: 'ai-sdk.mjs', dialect: anthropic, tools: { ...own, refused: noSuchTool } },
  mastra: { program: 'mastra.mjs', dialect: anthropic, tools: workspace },
  'deep-agents': { program: 'deep-agents.mjs', dialect: anthropic, tools: { ...deep, impatient: deep.shell } },
  strands: { program: 'strands.mjs', dialect: anthropic, tools: vended },
  adk: { program: 'adk.mjs', dialect: google, tools: own },
  'genai-python': { program: 'genai-python.py', dialect: google, tools: own },
  'openai-agents-python': {
    program: 'openai-agents-python.py',
    dialect: responses,
    tools: { ...own, refused: (cmd) => call('run_command', { cmd }) },
  },
  'langchain-python': {
    program: 'langchain-python.py',
    dialect: google,
    tools: { ...middleware, impatient: middleware.shell, refused: noSuchTool },
  },
};
