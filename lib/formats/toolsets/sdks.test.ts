// What the recordings in fixtures/sdks do not hold.
import { expect, it } from 'vitest';
import { readRun } from '../common/testing/trace';
import { exchange, GO } from '../testing/messages';

const traceOf = async (tool, args, answer) => (await readRun([GO, ...exchange(tool, args, answer)])).trace.slice(1);
const make = { command: 'make' };
const sampled = (sample) => `Tool result too large, see the file (parts of the content):\n\n${sample}\n`;
const error = (error_code) => JSON.stringify({ type: 'bash_code_execution_tool_result_error', error_code });

it.each([
  ['execute', make, 'Exit code 2\nno', ['$ make', 'error 2: no']],
  [
    'execute',
    make,
    'said\n\nExit code: 2\n[Command succeeded with exit code 0]',
    ['$ make', 'ok 0: said\n\nExit code: 2'],
  ],
  [
    'execute',
    make,
    sampled('1  one\n... [9 lines truncated] ...\n 9  \n10  [Command failed with exit code 2]'),
    ['$ make', 'error 2: one\n... [9 lines truncated] ...'],
  ],
  ['execute', make, sampled('[Command failed with exit code 2]\n7  is its own'), ['$ make', 'error 2: 7  is its own']],
  ['Execute', make, '{"stdout":"no","exit_code":2}', ['$ make', 'error 2: no']],
  ['execute', { query: 'select 1' }, '1', ['other', 'ok: 1']],
  ['delete', { file_path: '/a.py' }, 'Error: not found', ['delete /a.py', 'error: Error: not found']],
  ['delete', { id: 7 }, 'Gone.', ['other', 'ok: Gone.']],
  ['mastra_workspace_execute_command', make, 'stdout:\nout\n\nstderr:\nerr', ['$ make', 'ok 0: out\nerr']],
  ['mastra_workspace_execute_command', make, 'Exit code: 1\n', ['$ make', 'ok 0: Exit code: 1']],
  ['mastra_workspace_execute_command', make, 'Error: no sandbox', ['$ make', 'ok: Error: no sandbox']],
  ['mastra_workspace_execute_command', make, 'Error: gone\nExit code: -1', ['$ make', 'interrupted: Error: gone']],
  ['mastra_workspace_get_process_output', { pid: '7' }, '(no output yet)', ['poll 7', 'running (7):']],
  ['mastra_workspace_kill_process', { pid: '7' }, 'Process 7 has been killed.', ['poll 7', 'interrupted (7):']],
  ['mastra_workspace_delete', { path: 'a.py' }, 'Deleted a.py', ['delete a.py', 'ok: Deleted a.py']],
  ['bash_code_execution', make, '{"stdout":"","stderr":"no","return_code":2}', ['$ make', 'error 2: no']],
  ['bash_code_execution', make, error('execution_time_exceeded'), ['$ make', expect.stringMatching(/^timeout/)]],
  [
    'text_editor_code_execution',
    { command: 'create', path: 'a' },
    error('unavailable'),
    ['create a', expect.stringMatching(/^error/)],
  ],
])('reads %s %j answered by %j', async (tool, args, answer, expected) => {
  expect(await traceOf(tool, args, answer)).toEqual(expected);
});
