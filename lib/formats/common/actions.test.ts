import { expect, it } from 'vitest';
import { purposeOf } from './actions';

const patch =
  '*** Begin Patch\n*** Update File: a.py\n@@\n-x\n+y\n*** Update File: b.py\n*** Move to: c.py\n*** End Patch';
const edit = (...changes: object[]) => [{ kind: 'edit', changes }];

it.each([
  [
    'shell',
    { command: ['/bin/bash', '-lc', 'make test'], workdir: '/w' },
    [{ kind: 'shell', command: 'make test', cwd: '/w' }],
  ],
  [
    'shell',
    { command: ['git', 'commit', '-m', "it's done"] },
    [{ kind: 'shell', command: `git commit -m 'it'\\''s done'` }],
  ],
  ['developer__shell', '{"command":"ls"}', [{ kind: 'shell', command: 'ls' }]],
  [
    'exec_command',
    { cmd: 'ls', sandbox_permissions: 'require_escalated' },
    [{ kind: 'shell', command: 'ls', elevated: true }],
  ],
  ['subagent', { tasks: [{ task: 'Read.' }, { task: 'Mend.' }] }, [{ kind: 'delegate', prompt: 'Read.\n\nMend.' }]],
  ['runCommand', 'ls', [{ kind: 'shell', command: 'ls' }]],
  [
    'PowerShell',
    { command: 'dir', mode: 'async' },
    [{ kind: 'shell', command: 'dir', dialect: 'powershell', background: true }],
  ],
  [
    'run_commands',
    { commands: ['a', { command: 'b', args: ['c d'] }] },
    [
      { kind: 'shell', command: 'a' },
      { kind: 'shell', command: "b 'c d'" },
    ],
  ],
  ['execute_bash', { command: 'C-c', is_input: 'true' }, [{ kind: 'poll', jobId: '', input: '\x03' }]],
  ['write_stdin', { session_id: 7, chars: '' }, [{ kind: 'poll', jobId: '7' }]],
  ['str_replace_editor', { command: 'view', path: 'a' }, [{ kind: 'read', path: 'a' }]],
  ['text_editor', { command: 'create', path: 'a', file_text: 'x' }, edit({ path: 'a', op: 'create', after: 'x' })],
  [
    'apply_edits',
    { edits: [{ path: 'a', old_string: 'x', new_string: '' }] },
    edit({ path: 'a', op: 'update', before: 'x', after: '' }),
  ],
  [
    'apply_patch',
    patch,
    edit(
      { path: 'a.py', op: 'update', patch: '@@\n-x\n+y' },
      { path: 'b.py', op: 'delete' },
      { path: 'c.py', op: 'create' },
    ),
  ],
  [
    'apply_diff',
    { path: 'a', diff: '<<<<<<< SEARCH\n:start_line:1\n-------\nx\n=======\ny\n>>>>>>> REPLACE' },
    edit({ path: 'a', op: 'update', patch: '@@\n-x\n+y' }),
  ],
  ['think', { thought: 'Hm.' }, { thought: 'Hm.' }],
  ['submit', { answer: 'Done.' }, { finish: 'Done.' }],
])('reads %s %j', (tool, input, purpose) => expect(purposeOf(tool, input)).toEqual(purpose));

it.each([
  ['an item of a plan', 'task_complete', { id: '1' }],
  ["an MCP server's tool with a common name", 'mcp__tickets__create', { path: 'a', content: 'x' }],
  ['arguments that are cut off', 'bash', '{"command": "npm te'],
  ['an edit with no file', 'edit', {}],
  ['a name that objects have', 'constructor', {}],
])('makes nothing of %s', (_what, tool, input) => expect(purposeOf(tool, input)).toMatchObject([{ kind: 'other' }]));
