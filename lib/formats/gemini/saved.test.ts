import { expect, it } from 'vitest';
import { lines, readRun } from '../common/testing/trace';

const header = { sessionId: 's', projectHash: 'h' };
const user = (id: string, content: unknown, more = {}) => ({ id, type: 'user', content, ...more });
const shell = (status: string, response: object) => ({
  id: 'c',
  name: 'run_shell_command',
  args: { command: 'make' },
  status,
  result: [{ functionResponse: { response } }],
  description: 'make [current working directory /srv/shop] (Build.)',
});

it('reads a message once, however often it is written', async () => {
  const said = {
    id: 'm',
    type: 'gemini',
    content: 'Building.',
    thoughts: [{ subject: 'Plan', description: 'Build.' }],
  };
  const grown = { ...said, toolCalls: [shell('success', { output: 'Output: (empty)\nProcess Group PGID: 4' })] };
  const { trace } = await readRun(
    lines(header, user('u', 'Go.'), said, grown, { $set: { messages: [user('u', 'Go.'), grown] } }),
  );
  expect(trace).toEqual(['prompt: Go.', 'thinking: Plan\nBuild.', 'reply: Building.', '$ make', 'ok 0:']);
});

it("tells the person's words from the harness's, and a refusal from a failure", async () => {
  const { trace, info } = await readRun({
    ...header,
    messages: [
      user('1', [{ text: 'A long expansion.' }], { displayContent: [{ text: '/init' }] }),
      user('2', [{ text: 'System: Please continue.' }]),
      {
        id: '3',
        type: 'gemini',
        content: '',
        toolCalls: [shell('cancelled', { error: '[Operation Cancelled] Reason: User did not allow tool call' })],
      },
      { id: '4', type: 'info', content: 'Request cancelled.' },
      user('5', 'Leave it.'),
      { id: '6', type: 'gemini', content: '' },
    ],
  });
  expect(trace).toEqual([
    'prompt: /init',
    'notice system',
    '$ make',
    expect.stringMatching(/^denied:/),
    'notice interrupt',
    'prompt: Leave it.',
  ]);
  expect(info.cwd).toBe('/srv/shop');
});

it('infers a stop where the model fell silent and the person spoke', async () => {
  const worked = { id: '2', type: 'gemini', content: '', toolCalls: [shell('success', { output: '' })] };
  const { trace } = await readRun(
    lines(header, user('1', 'Go.'), worked, { id: '3', type: 'gemini', content: '' }, user('4', 'And?')),
  );
  expect(trace.slice(-2)).toEqual(['stop?', 'prompt: And?']);
});

const handBack = 'Before you finish: a test failed.\nThen give your whole reply again, since it replaces this one.';
const blocked = { id: 'w', type: 'warning', content: 'Agent execution blocked: Run the tests.' };
it.each([
  ["Doubletake's hand-back", [user('h', handBack)]],
  ['a warning and its message', [blocked, user('h', 'Run the tests.')]],
  ['a warning alone', [blocked]],
])('starts no turn on %s', async (_what, feedback) => {
  const context = user('c', '<session_context>\n- **Workspace Directories:**\n  - /srv/shop\n- More');
  const says = (id: string) => ({ id, type: 'gemini', content: 'Done.' });
  const { info, trace } = await readRun(lines(header, context, user('u', 'Go'), says('a'), ...feedback, says('b')));
  expect(trace.slice(1)).toEqual(['prompt: Go', 'reply: Done.', 'stop?', 'notice stop-hook', 'reply: Done.', 'stop?']);
  expect(info.cwd).toBe('/srv/shop');
});

it("puts a subagent's work after its call, though that is written only with its result", async () => {
  const run = '0a1b2c3d-0000-4000-8000-00000000000a';
  const call = { id: 'd', name: 'invoke_agent', args: { prompt: 'Build.' }, status: 'success', agentId: 'a1' };
  const made = shell('success', { output: 'Output: (empty)\nProcess Group PGID: 4' });
  const { trace } = await readRun(
    lines(header, { id: 'm', type: 'gemini', content: '', toolCalls: [call] }),
    { [`chats/${run}/a1.jsonl`]: lines(header, user('u', 'Build.'), { id: 'n', type: 'gemini', toolCalls: [made] }) },
    'chats/session-2026-05-04T10-30-0a1b2c3d.jsonl',
  );
  expect(trace).toEqual(['delegate', '[a1] notice brief', '[a1] $ make', '[a1] ok 0:', 'ok:']);
});

it("takes the person's own command for no prompt, and keeps the stop before it", async () => {
  const run = (text: string) =>
    readRun(
      lines(
        header,
        user('1', 'Go.'),
        { id: '2', type: 'gemini', content: 'Done.' },
        user('3', text),
        user('4', 'And?'),
      ),
    );
  const { trace, events } = await run('I ran the following shell command:\n```sh\nls\n```');
  expect(trace).toEqual(['prompt: Go.', 'reply: Done.', 'stop?', 'notice user-shell', 'prompt: And?']);
  expect(events.at(-1)!.turn).toBe(2);
  expect(events[2]!.moment).toBe((await run('Hm.')).events[2]!.moment);
});

it.each([
  ['User denied execution.', 'denied'],
  ['User cancelled operation', 'interrupted'],
  ['User cancelled tool execution.', 'interrupted'],
])('tells a refusal from a command that was stopped: %s', async (reason, status) => {
  const toolCalls = [shell('cancelled', { error: `[Operation Cancelled] Reason: ${reason}` })];
  expect((await readRun(lines(header, { id: 'm', type: 'gemini', toolCalls }))).events[1]).toMatchObject({ status });
});

it('ends the background commands that the list of processes gives as exited', async () => {
  const output =
    '- [PID 7] EXITED: `make\ntest` (Exit Code: 2)\n- [PID 8] RUNNING: `serve`\n- [PID 9] EXITED: `ls` (Exit Code: 0)';
  const toolCalls = [{ ...shell('success', { output }), name: 'list_background_processes', args: {} }];
  const { trace } = await readRun(lines(header, { id: 'm', type: 'gemini', toolCalls }));
  expect(trace.slice(2)).toEqual(['job error 2 (7):', 'job ok 0 (9):']);
});
