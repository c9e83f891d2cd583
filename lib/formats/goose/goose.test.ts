// What the recording in fixtures/agents does not hold.
import { expect, it } from 'vitest';
import { readRun } from '../common/testing/trace';

const said = (role, text, metadata) => ({ role, content: [{ type: 'text', text }], metadata });
const request = (name, args) => ({
  role: 'assistant',
  content: [{ type: 'toolRequest', id: 'a', toolCall: { status: 'success', value: { name, arguments: args } } }],
});
const response = (text, more) => ({
  role: 'user',
  content: [
    { type: 'toolResponse', id: 'a', toolResult: { status: 'success', value: { content: [{ text }], ...more } } },
  ],
});
const runOf = (...messages) => readRun({ working_dir: '/srv/shop', conversation: [said('user', 'Go.'), ...messages] });
const traceOf = async (...messages) => (await runOf(...messages)).trace.slice(1);

const MAKE = request('shell', { command: 'make' });

it('puts a response after its request, wherever the export has it', async () => {
  const failure = response('no', { isError: true, structuredContent: { stdout: 'no', exit_code: 2 } });
  expect(await traceOf(failure, MAKE)).toEqual(['$ make', 'error 2: no']);
});

it.each([
  ['The user has declined to run this tool.', { isError: true }, 'denied'],
  ['Interrupted by the user to make a correction', {}, 'interrupted'],
  ['begun', { isError: true, structuredContent: { stdout: 'begun' } }, 'interrupted'],
])('reads the answer %j', async (text, more, status) => {
  expect(await traceOf(MAKE, response(text, more))).toEqual(['$ make', `${status}: ${text}`]);
});

it('keeps both sides of an edit', async () => {
  const { events } = await runOf(request('edit', { path: 'a.py', before: '1', after: '2' }));
  expect(events[1].action.changes).toEqual([{ path: 'a.py', op: 'update', before: '1', after: '2' }]);
});

it('takes no summary for a prompt, and no error for a stop', async () => {
  const hidden = { userVisible: false, agentVisible: true };
  expect(
    await traceOf(
      said('user', 'So far.', hidden),
      said('assistant', 'Compacted.', hidden),
      said('assistant', 'Ran into this error: 500.'),
    ),
  ).toEqual(['notice system', 'notice system', 'notice error']);
});
