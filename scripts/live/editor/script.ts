// The tools of Copilot in VS Code, and a second run for what only it has. lib/formats/vscode/recorded.test.ts has its truth.
import { join } from 'node:path';
import { DESCRIPTION, lastMatch, PAUSE, type Tools } from '../agents/agent';
import type { Call } from '../dialects';
import type { Move } from '../model';
import { cartWith, project } from '../stage';

const explanation = DESCRIPTION;

function terminal(command: string, mode = 'sync', timeout = 60_000): Call {
  return { tool: 'run_in_terminal', args: { command, explanation, goal: explanation, mode, timeout } };
}

function inLatestTerminal(tool: string, command?: string): Move {
  return (request) => ({ tool, args: { id: lastMatch(request, /terminal (?:with )?ID[= ]([\da-f-]{36})/g), command } });
}

export const TOOLS: Tools = {
  shell: (command) => terminal(command),
  read: (filePath) => ({ tool: 'read_file', args: { filePath, startLine: 1, endLine: 9 } }),
  write: (filePath, content) => ({ tool: 'create_file', args: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({
    tool: 'replace_string_in_file',
    args: { filePath, oldString, newString },
  }),
  impatient: (command) => terminal(command, 'sync', 2000),
  refused: (command) => terminal(command),
  subagent: {
    start: (prompt) => ({ tool: 'runSubagent', args: { prompt, description: explanation } }),
    end: (reply) => ({ reply }),
  },
};

export const FILES = {
  'a.js': 'export const a = 1;\n',
  'b.js': 'export const b = 1;\n',
  'c.js': 'export const c = 1;\n',
  'd.js': 'export const d = 1;\n',
  'test_ask.sh': 'printf "Go on? (y/n) "; read answer; echo "heard $answer"; exit 5',
  '.vscode/tasks.json': JSON.stringify({
    version: '2.0.0',
    tasks: [{ label: 'unit', type: 'shell', command: 'npm test' }],
  }),
};

const replacement = (file: string, oldString: string, newString: string): unknown => ({
  filePath: join(project, file),
  oldString,
  newString,
  explanation,
});

const patch = (lines: string): Call => ({
  tool: 'apply_patch',
  args: { explanation, input: `*** Begin Patch\n${lines}\n*** End Patch` },
});

export const EDITS: Move[] = [
  {
    tool: 'multi_replace_string_in_file',
    args: {
      explanation,
      replacements: [replacement('a.js', 'a = 1', 'a = 2'), replacement('b.js', 'not there', 'b = 2')],
    },
  },
  patch(`*** Update File: ${join(project, 'c.js')}\n@@\n-export const c = 1;\n+export const c = 2;`),
  patch(`*** Update File: ${join(project, 'b.js')}\n@@\n-nor is this there\n+export const b = 3;`),
  patch(`*** Delete File: ${join(project, 'd.js')}`),
  TOOLS.write(join(project, 'b.js'), 'export const b = 4;'),
  terminal(`cd ${project} && sh test_green.sh`),
  terminal('sh test_ask.sh'),
  inLatestTerminal('send_to_terminal', 'y'),
  { reply: 'It has its answer.' },
];

const cart = join(project, 'cart.js');
const UNIT: Call = { tool: 'run_task', args: { workspaceFolder: project, id: 'shell: unit' } };

export const TESTS: Move[] = [
  TOOLS.edit(cart, cartWith('*'), cartWith('+')),
  UNIT,
  { tool: 'runTests', args: { files: ['cart.test.js'] } },
  TOOLS.edit(cart, cartWith('+'), cartWith('*')),
  UNIT,
  { tool: 'runTests', args: { files: ['a.js'] } },
  { tool: 'runTests', args: {} },
  { reply: 'The tests pass.' },
];

export const JOBS: Move[] = [
  terminal('sh test_slow.sh', 'async', 1000),
  inLatestTerminal('get_terminal_output'),
  inLatestTerminal('kill_terminal'),
  terminal('sh test_later.sh', 'async', 500),
  terminal(PAUSE),
  { reply: 'The late one has ended.' },
];

export const QUESTION: Move[] = [
  {
    tool: 'vscode_askQuestions',
    args: {
      questions: [{ header: 'Files', question: 'May I delete c.js?', options: [{ label: 'Yes' }, { label: 'No' }] }],
    },
  },
  { reply: 'I will leave it.' },
];
