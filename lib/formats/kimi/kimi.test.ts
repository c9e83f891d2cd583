// What the recording in fixtures/agents does not hold.
import { expect, it } from 'vitest';
import { lines, readRun } from '../common/testing/trace';

const message = (message) => ({ type: 'context.append_message', message });
const user = (text, origin) => message({ role: 'user', content: [{ type: 'text', text }], origin });
const step = (type, more) => ({ type: 'context.append_loop_event', event: { type, ...more } });
const call = (name, args, output, isError) => [
  step('tool.call', { toolCallId: name, name, args }),
  step('tool.result', { toolCallId: name, result: { output, isError } }),
];
const traceOf = async (...records) => (await readRun(lines(user('Go.', { kind: 'user' }), ...records))).trace.slice(1);

it.each([
  ['begun\nCommand killed by timeout (2s)', true, 'timeout: begun'],
  ['Interrupted by user', true, 'interrupted:'],
  ['Process exited with code -1\nCommand failed with exit code: -1.', true, 'interrupted:'],
  [
    'Tool "Bash" was not run because approval failed.',
    true,
    'denied: Tool "Bash" was not run because approval failed.',
  ],
  ['Command failed with exit code: 1.', false, 'ok 0: Command failed with exit code: 1.'],
  ['task_id: bash-a1\npid: 9\nstatus: running\n\nforeground_output:\nbegun\n', false, 'running (bash-a1): begun'],
])('reads the answer %j', async (output, isError, expected) => {
  expect(await traceOf(...call('Bash', { command: 'make' }, output, isError))).toEqual(['$ make', expected]);
});

it.each([
  ['status: running\n\n[new_output] (bytes 0..2)\na\n\n[still_running]\nstatus: running', 'running (bash-a1): a'],
  ['status: failed\nexit_code: 2\n\n[old_output] (seen)\na\n\n[new_output] (bytes 2..4)\nb', 'error 2 (bash-a1): b'],
  ['status: completed\nexit_code: 0\n\n[output]\nstatus: failed', 'ok 0 (bash-a1): status: failed'],
  ['status: killed', 'interrupted (bash-a1):'],
])('reads the look at a task %j', async (output, expected) => {
  const answer = `retrieval_status: success\n${output}`;
  expect((await traceOf(...call('TaskOutput', { task_id: 'bash-a1' }, answer))).at(-1)).toBe(expected);
});

it('takes an addition to a file for no new file', async () => {
  const [change] = await traceOf(...call('Write', { path: 'a.txt', content: 'x', mode: 'append' }, 'Appended'));
  expect(change).toBe('update a.txt');
});

it.each([
  [{ kind: 'skill_activation', trigger: 'user-slash', skillName: 'ship', skillArgs: 'now' }, ['prompt: /ship now']],
  [{ kind: 'skill_activation', trigger: 'model-tool', skillName: 'ship' }, ['notice system']],
  [{ kind: 'system_trigger', name: 'stop_hook' }, ['notice stop-hook']],
  [{ kind: 'injection' }, []],
])("tells the user's words from those of %j", async (origin, expected) => {
  expect(await traceOf(user('Words.', origin))).toEqual(expected);
});

it('reads a history that was imported', async () => {
  const toolCalls = [{ id: 'a', name: 'Bash', arguments: '{"command": "make"}' }];
  expect(
    await traceOf(
      message({ role: 'assistant', content: [{ type: 'think', think: 'Hm.' }], toolCalls }),
      message({ role: 'tool', toolCallId: 'a', content: [{ type: 'text', text: 'made' }] }),
    ),
  ).toEqual(['thinking: Hm.', '$ make', 'ok: made']);
});

it('counts a new kind of record only where it may reach the agent', async () => {
  const { info } = await readRun(lines(user('Go.'), { type: 'ledger.tick' }, { type: 'context.novel' }));
  expect(info.unknownRecords).toEqual({ 'context.novel': 1 });
});
