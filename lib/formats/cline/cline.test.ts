import { expect, it } from 'vitest';
import { readRun } from '../common/testing/trace';

const message = (role: string, ...blocks: unknown[]) => ({
  role,
  content: blocks.map((text) => (typeof text === 'string' ? { type: 'text', text } : text)),
});
const task = message(
  'user',
  '<task>\nGo.\n</task>',
  '<environment_details>\n# Current Working Directory (c:/shop) Files\n</environment_details>',
);
const MAKE = "[execute_command for 'make'] Result:";

it('reads XML tools, comments on an approval, and feedback on a finished task', async () => {
  const { trace, info } = await readRun([
    task,
    message(
      'assistant',
      '<thinking>Hm.</thinking>Building.\n<execute_command>\n<command>make</command>\n</execute_command>',
    ),
    message(
      'user',
      MAKE,
      'The user approved this operation:\n<feedback>\nCareful.\n</feedback>',
      MAKE,
      'Command executed.\nOutput:\nbuilt',
    ),
    message('assistant', '<attempt_completion><result>Done.</result><command>open x</command></attempt_completion>'),
    message('user', '[attempt_completion] Result:', 'The user has provided feedback.\n<feedback>\nMore.\n</feedback>'),
    message('assistant', 'Thinking aloud.'),
    message('user', '[ERROR] You did not use a tool'),
  ]);
  expect(trace).toEqual([
    'prompt: Go.',
    'thinking: Hm.',
    'reply: Building.',
    '$ make',
    'ok: built',
    'aside: Careful.',
    'reply: Done.',
    'stop',
    'prompt: More.',
    'reply: Thinking aloud.',
    'notice system',
  ]);
  expect(info.cwd).toBe('c:/shop');
});

it('reads native tools', async () => {
  const { trace } = await readRun([
    task,
    message('assistant', { type: 'tool_use', id: 'a', name: 'write_to_file', input: { path: 'a.ts', content: 'x' } }),
    message('user', {
      type: 'tool_result',
      tool_use_id: 'a',
      content: "[write_to_file for 'a.ts'] Result:\nThe user denied this operation.",
    }),
  ]);
  expect(trace.slice(1)).toEqual(['create a.ts', 'denied: The user denied this operation.']);
});

it("falls back on the panel's output when no request quotes it", async () => {
  const { trace } = await readRun([
    { ts: 1, type: 'say', say: 'task', text: 'Go.' },
    { ts: 2, type: 'ask', ask: 'command', text: 'makeREQ_APP' },
    { ts: 3, type: 'ask', ask: 'command_output', text: 'one' },
    { ts: 4, type: 'say', say: 'command_output', text: 'two' },
  ]);
  expect(trace).toEqual(['prompt: Go.', '$ make', 'ok: one\ntwo']);
});

it("gives each of the CLI's commands its own result", async () => {
  const content = [
    { query: 'a', result: 'fine', success: true },
    { query: 'b', result: '', error: 'Command failed: Command timed out after 5ms', success: false },
  ];
  const { trace } = await readRun({
    version: 1,
    updated_at: '',
    sessionId: 's',
    messages: [
      message('user', '<user_input mode="act">Go.</user_input>'),
      message('assistant', { type: 'tool_use', id: 'c', name: 'run_commands', input: { commands: ['a', 'b'] } }),
      message('user', { type: 'tool_result', tool_use_id: 'c', content }),
    ],
  });
  expect(trace).toEqual(['prompt: Go.', '$ a', '$ b', 'ok 0: fine', expect.stringMatching(/^timeout:/)]);
});

it('gives each native call its own answer in text, and drops a call that got none', async () => {
  const reads = (path: string) => ({ type: 'tool_use', id: path, name: 'read_file', input: { path } });
  const answer = (path: string) => `[read_file for '${path}'] Result:\nText of ${path}`;
  const { events } = await readRun([
    task,
    message('assistant', reads('a'), reads('b'), reads('c')),
    message('user', answer('a'), answer('b')),
    message('assistant', reads('d')),
    message('user', answer('d')),
  ]);
  const results = events.flatMap((event) => (event.type === 'result' ? `${event.callId}: ${event.output}` : []));
  expect(results).toEqual(['a: Text of a', 'b: Text of b', 'd: Text of d']);
});

it("takes the CLI's reminder for no prompt, and keeps the moments that come after it", async () => {
  const run = (reminder: string) =>
    readRun({
      version: 1,
      updated_at: '',
      sessionId: 's',
      messages: [
        message('user', '<user_input mode="yolo">Go.</user_input>'),
        message('assistant', 'Done.'),
        message('user', reminder),
        message('assistant', 'Really done.'),
      ],
    });
  const reminded = await run('[SYSTEM] Go on.');
  const typed = await run('<user_input mode="act">[SYSTEM] Go on.</user_input>');
  expect(reminded.trace.slice(2)).toEqual(['stop?', 'notice system', 'reply: Really done.', 'stop?']);
  expect(typed.trace[3]).toBe('prompt: [SYSTEM] Go on.');
  expect(reminded.events.map(({ moment }) => moment)).toEqual(typed.events.map(({ moment }) => moment));
});

it('reads a run once beside its shortened copy, and starts a turn after an aborted command', async () => {
  const content = [{ query: 'a', result: '', error: 'Command failed: Command was aborted', success: false }];
  const messages = [
    message('assistant', { type: 'tool_use', id: 'c', name: 'run_commands', input: { commands: ['a'] } }),
    message('user', { type: 'tool_result', tool_use_id: 'c', content }),
    message('user', 'Stop.'),
  ];
  const run = { version: 1, updated_at: '', sessionId: 's', messages };
  const { trace } = await readRun(run, { 's.compaction.json': { messages } }, 's.messages.json');
  expect(trace.slice(1)).toEqual([expect.stringMatching(/^interrupted:/), 'prompt: Stop.']);
});
