// What the recording in fixtures/agents does not hold.
import { expect, it } from 'vitest';
import { lines, readFiles, readRun } from '../common/testing/trace';

const update = (sessionUpdate, more) => ({
  timestamp: 1,
  method: 'session/update',
  params: { update: { sessionUpdate, ...more } },
});
const user = (text, _meta) => update('user_message_chunk', { content: { type: 'text', text }, _meta });
const call = (title, rawInput, status, text, rawOutput) => [
  update('tool_call', { toolCallId: 'a', title, rawInput }),
  update('tool_call_update', { toolCallId: 'a', status, content: [{ content: { text } }], rawOutput }),
];
const traceOf = async (...records) => (await readRun(lines(user('Go.'), ...records))).trace.slice(1);

const DENIED = 'Tool `run_terminal_command` was not executed: Denied';

it.each([
  ['failed', 'begun', { type: 'Bash', exit_code: -1, signal: 'signal 9' }, 'interrupted: begun'],
  ['failed', 'begun', { type: 'Bash', exit_code: -1, timed_out: true }, 'timeout: begun'],
  ['failed', DENIED, undefined, `denied: ${DENIED}`],
  ['in_progress', 'begun', { type: 'Bash', exit_code: 0 }, undefined],
])('reads a command that is %s, with %j and %j', async (status, text, raw, expected) => {
  expect((await traceOf(...call('run_terminal_command', { command: 'make' }, status, text, raw)))[1]).toBe(expected);
});

it('reads a look at several tasks', async () => {
  const results = [
    {
      task_id: 'one',
      status: 'running',
      exit_code: null,
      output: 'a\n\nUse timeout_ms to wait for completion. Or not.',
    },
    { task_id: 'two', status: 'failed', exit_code: 2, output: 'b' },
  ];
  const raw = { type: 'TaskOutput', MultiResult: { results } };
  expect(
    await traceOf(...call('get_command_or_subagent_output', { task_ids: ['one', 'two'] }, 'completed', '', raw)),
  ).toEqual(['poll one', 'running (one): a', 'job error 2 (two): b']);
});

it("takes the user's words out of their wrapping, and none of the host's for theirs", async () => {
  const aside = user('The user sent a message while you were working:\n<user_query>\nStop.\n</user_query>');
  const listing = call('list_dir', {}, 'completed', '');
  expect((await traceOf(...listing, aside, user('Reload.', { hostTurn: true }))).slice(2)).toEqual([
    'aside: Stop.',
    'notice system',
  ]);
});

const [A, B] = ['a', 'b'].map((letter) => `${letter.repeat(8)}-0000-7000-8000-000000000000`);
const pathsRead = async (files) => (await readFiles(files)).transcripts.map(({ info }) => info.path);

it("opens a run once, not again from the model's history beside it", async () => {
  const history = lines({ type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm.' }] });
  const files = { [`${A}/chat_history.jsonl`]: history, [`${A}/updates.jsonl`]: lines(user('Go.')) };
  expect(await pathsRead(files)).toEqual([`${A}/updates.jsonl`]);
});

it('opens both of two runs that each name the other as a subagent', async () => {
  const runs = { [`${A}/updates.jsonl`]: lines(user('One.')), [`${B}/updates.jsonl`]: lines(user('Two.')) };
  const marks = { [`${A}/subagents/${B}/meta.json`]: {}, [`${B}/subagents/${A}/meta.json`]: {} };
  expect(await pathsRead({ ...runs, ...marks })).toEqual(Object.keys(runs));
});

it("takes no other agent's traffic in the same protocol for its own", async () => {
  expect(await pathsRead({ log: lines({ jsonrpc: '2.0', ...user('Go.') }) })).toEqual([]);
});

it("reads the stream that looks like Claude Code's", async () => {
  const record = (type, ...content) => ({ type, session_id: A, message: { role: type, content } });
  const result = { type: 'Bash', output: [110, 111], output_for_prompt: 'exit: 2\nno', exit_code: 2 };
  const { info, trace } = await readRun(
    lines(
      { type: 'system', subtype: 'init', session_id: A, cwd: '/srv/shop', tools: ['run_terminal_command'] },
      record('assistant', { type: 'tool_use', id: 'a', name: 'run_terminal_command', input: { command: 'make' } }),
      record('user', { type: 'tool_result', tool_use_id: 'a', content: JSON.stringify(result) }),
      record('assistant', { type: 'text', text: 'Built.' }),
      { type: 'result', subtype: 'success', session_id: A },
    ),
  );
  expect([info.agent, info.cwd, trace]).toEqual([
    'Grok Build',
    '/srv/shop',
    ['$ make', 'error 2: no', 'reply: Built.', 'stop'],
  ]);
});
