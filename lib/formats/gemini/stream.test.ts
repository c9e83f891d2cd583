import { expect, it } from 'vitest';
import { lines, readRun } from '../common/testing/trace';

const timestamp = '2026-05-04T10:30:00.000Z';
const traceOf = async (...records) =>
  (await readRun(lines(...[{ type: 'init', session_id: 's' }, ...records].map((one) => ({ timestamp, ...one })))))
    .trace;
const piece = (content) => ({ type: 'message', role: 'assistant', content, delta: true });

it('joins the pieces of a reply, and sees no stop in an error or in a stream that breaks off', async () => {
  const pieces = [piece('All tests '), piece('pass.')];
  const reply = 'reply: All tests pass.';
  expect(await traceOf(...pieces, { type: 'result', status: 'success' })).toEqual([reply, 'stop']);
  expect(await traceOf(...pieces, { type: 'result', status: 'error' })).toEqual([reply, 'notice error']);
  expect(await traceOf(...pieces)).toEqual([reply]);
});

it.each([
  ['', 'ok 0:'],
  [undefined, 'ok:'],
  ['built', 'ok: built'],
  ['Command exited with code: 3', 'error 3:'],
  ['Command cancelled by user.', 'interrupted: Command cancelled by user.'],
])('has an exit code only for a command that printed nothing: %j', async (output, wanted) => {
  const call = { type: 'tool_use', tool_id: 'c', tool_name: 'run_shell_command', parameters: { command: 'make' } };
  expect(await traceOf(call, { type: 'tool_result', tool_id: 'c', status: 'success', output })).toEqual([
    '$ make',
    wanted,
  ]);
});
