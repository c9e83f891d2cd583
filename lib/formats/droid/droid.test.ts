// What the recording in fixtures/agents does not hold.
import { expect, it } from 'vitest';
import { lines, readFiles, readRun } from '../common/testing/trace';

const START = { type: 'session_start', id: 'run', title: 'Go.', owner: 'dev', cwd: '/srv/shop' };
const message = (role, content, more = {}) => ({ type: 'message', message: { role, content, ...more } });
const says = (text) => message('assistant', [{ type: 'text', text }]);
const user = (text, more) => message('user', [{ type: 'text', text }], more);
const outcome = (reason) => ({ type: 'agent_turn_outcome', reason });
const stopHook = (result) => message('user', [], { hookEventName: 'Stop', hookResults: [result] });
const runs = (content) => [
  message('assistant', [{ type: 'tool_use', id: 'a', name: 'Execute', input: { command: 'make' } }]),
  message('user', [{ type: 'tool_result', tool_use_id: 'a', is_error: true, content }]),
];
const traceOf = async (...records) => (await readRun(lines(START, user('Go.'), ...records))).trace.slice(1);

const EARLY = 'Exec ended early: insufficient permission to proceed.';

it.each([
  ['Error: Command failed (exit code: 2)\nno', 'error 2: no'],
  ['Error: Command terminated by signal: SIGTERM\nbegun\n', 'interrupted: begun'],
  ['Error: Tool execution cancelled by user', 'interrupted:'],
  [`Error: ${EARLY}`, `denied: Error: ${EARLY}`],
])('reads the answer %j', async (answer, expected) => {
  expect(await traceOf(...runs(answer))).toEqual(['$ make', expected]);
});

it.each([
  ['a missing permission', [says(EARLY), outcome('completed')], 'notice error'],
  ['a cancelled turn', [outcome('cancelled')], 'notice interrupt'],
  ['an interruption', [user('Request interrupted by user')], 'notice interrupt'],
  ['an error', [user('Error: Connection error.', { visibility: 'user_only' })], 'notice error'],
])('has no stop at %s', async (_what, records, last) => {
  expect(await traceOf(says('Next I will build.'), ...records)).toEqual(['reply: Next I will build.', last]);
});

it("tells a hook's words from the user's", async () => {
  const after = async (result) => (await traceOf(says('Done.'), stopHook(result), user('Again.'))).at(-1);
  expect(await after({ exitCode: 0, stdout: '{"decision": "block"}' })).toBe('notice stop-hook');
  expect(await after({ exitCode: 0, stdout: '' })).toBe('prompt: Again.');
});

it('keeps reminders out of a prompt, and reads a summary', async () => {
  const summary = { type: 'compaction_state', summaryText: 'So far.' };
  expect(
    await traceOf(says('Done.'), summary, { type: 'todo_state' }, user('<system-reminder>x</system-reminder>More.')),
  ).toEqual(['reply: Done.', 'compaction: So far.', 'stop?', 'prompt: More.']);
});

it("opens a subagent's file with a brief, not a prompt", async () => {
  const { info, trace } = await readRun(lines({ ...START, callingSessionId: 'parent' }, user('Look.'), says('Seen.')));
  expect([info.agent, info.title, trace[0]]).toEqual(['Droid subagent', 'Look.', 'notice brief']);
});

it("takes no other tool's log for its own", async () => {
  const log = lines({ type: 'session_start', id: 'a', model: 'b' }, { type: 'assistant_delta', text: 'Hello' });
  expect((await readFiles({ log })).transcripts).toEqual([]);
});
