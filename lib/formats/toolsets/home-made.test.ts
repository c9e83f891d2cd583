import { expect, it } from 'vitest';
import { readRun } from '../common/testing/trace';
import { LIMITS } from '../limits';
import { exchange, GO } from '../testing/messages';

const run = (tool, args, answer = 'ok', more = {}) => {
  const [call, result] = exchange(tool, args, answer);
  return readRun([GO, call, { ...result, ...more }]);
};
const make = { command: 'make' };
const text = { path: 'a.py', content: 'x' };

it.each([
  ...['execute_bash_command', 'run_terminal_tool', 'safeExecute', 'shell.exec', 'run_tests'].map((tool) => [
    tool,
    make,
    '$ make',
  ]),
  ['run_bash', { bash_command: 'make' }, '$ make'],
  ['save_file', text, 'create a.py'],
  ['write_file', { filepath: 'a.py', content: 'x' }, 'create a.py'],
  ['append_to_file', text, 'update a.py'],
  ['edit_tool', { file_path: 'a.py', old_string: 'x', new_string: 'y' }, 'update a.py'],
  ['file_editor_tool', { command: 'view', path: 'a.py' }, 'read a.py'],
  ['fs_delete', { path: 'a.py' }, 'delete a.py'],
  ['read_file_content', { file_name: 'a.py' }, 'read a.py'],
  ...['ssh_exec', 'redis_command', 'mcp__db__execute', 'explain_error_tool', 'tool'].map((tool) => [
    tool,
    make,
    'other',
  ]),
  ['run_tests', { path: 'tests' }, 'other'],
  ['update', text, 'other'],
  ['create_or_update_file', { ...text, repo: 'shop' }, 'other'],
  ['save_file', { content: 'x' }, 'other'],
])('takes %s with %j for %s', async (tool, args, expected) => {
  expect((await run(tool, args)).trace[1]).toBe(expected);
});

it.each([
  ['Exit code 2\nno', {}],
  ['1 failed', { is_error: true }],
  ['{"success": false, "stdout": "no", "exit_code": 2}', {}],
  ["{'stdout': 'no', 'returncode': 2}", {}],
  ['Tool execution was not approved.', {}],
  ['row\n'.repeat(LIMITS.textLength), {}],
])('reads the answer as it does that of `bash` (%#)', async (answer, more) => {
  const endingBy = async (tool) => {
    const { status, output, exitCode, truncated } = (await run(tool, make, answer, more)).events.at(-1);
    return { status, output, exitCode, truncated };
  };
  for (const tool of ['shell_tool', 'execute']) expect(await endingBy(tool)).toEqual(await endingBy('bash'));
});

it('sees that an edit failed', async () => {
  expect((await run('patch_file', text, 'Error: no such text')).trace.at(-1)).toBe('error: Error: no such text');
});
