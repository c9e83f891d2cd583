import { expect, it } from 'vitest';
import { replay } from '../../replay/replay';
import { lines, readRun } from '../common/testing/trace';

const record = (type, parts, more = {}) => ({ type, sessionId: 's', message: { parts }, ...more });
const user = (text, more) => record('user', [{ text }], more);
const says = (text) => record('assistant', [{ text }]);
const runs = (args) => record('assistant', [{ functionCall: { id: 'c', name: 'run_shell_command', args } }]);
const gets = (response, toolCallResult = {}) =>
  record('tool_result', [{ functionResponse: { id: 'c', response } }], { toolCallResult });

it("tells the person's words from what is added to them", async () => {
  const { trace } = await readRun(
    lines(
      user('Read @a.js\n\n--- Content from referenced files ---\nx'),
      user('A wrapper. Hurry.', { subtype: 'mid_turn_user_message', systemPayload: { displayText: 'Hurry.' } }),
      says('Read.'),
      user('Look again.', { subtype: 'cron' }),
    ),
  );
  expect(trace).toEqual(['prompt: Read @a.js', 'aside: Hurry.', 'reply: Read.', 'stop?', 'notice system']);
});

it('ends a background command by its notification', async () => {
  const news = `<task-notification><task-id>bg_1</task-id><status>failed</status><summary>It failed.</summary>
<result>exited with code 2</result><output-tail truncated="false">a &lt; b</output-tail></task-notification>`;
  const { trace } = await readRun(
    lines(
      runs({ command: 'make', is_background: true }),
      gets({ output: 'Background shell started.\nid: bg_1' }),
      user(news, { subtype: 'notification' }),
    ),
  );
  expect(trace.slice(2)).toEqual(['notice task', 'job error 2 (bg_1): a < b']);
});

it("reads a background check's outcome from the file of its output", async () => {
  const reads = (id, file_path, output) => [
    record('assistant', [{ functionCall: { id, name: 'read_file', args: { file_path } } }]),
    record('tool_result', [{ functionResponse: { id, response: { output } } }], {
      toolCallResult: { status: 'success' },
    }),
  ];
  const { info, events } = await readRun(
    lines(
      runs({ command: 'pytest', is_background: true }),
      gets({ output: 'Background shell started.\nid: bg_1' }),
      ...reads('d', '/jobs/shell-bg_1.output', '1 failed, 2 passed in 0.05s'),
      ...reads('e', '/jobs/shell-bg_1.status', '{ "error": "exited with code 1" }'),
    ),
  );
  expect(replay(info, events).checks.map(({ outcome }) => outcome)).toEqual(['failed']);
  expect(events.at(-1).status).toBe('ok');
});

const NOTES = 'Error: (none)\nExit Code: 0\nSignal: (none)\nProcess Group PGID: (none)';

it.each([
  [{ output: `Directory: (root)\nOutput: hi\n${NOTES}\n\nNote: this foreground command ran for 100s.` }, {}, /^ok 0:/],
  [{ error: 'No.' }, { errorType: 'execution_denied' }, /^denied/],
  [{ error: 'Blocked: sleep 2 followed by: make.' }, {}, /^denied/],
  [{ error: '[Operation Cancelled] Reason: User did not allow tool call' }, { status: 'cancelled' }, /^denied/],
  [{ error: '[Operation Cancelled] Reason: User cancelled it.' }, { status: 'cancelled' }, /^interrupted/],
])('reads the ending %j', async (response, result, wanted) => {
  expect((await readRun(lines(runs({ command: 'make' }), gets(response, result)))).trace[1]).toMatch(wanted);
});

it.each([
  ['0.15.6', undefined],
  ['0.20.1', true],
])('takes a streamed command for ended only in a version that marks timeouts: %s', async (version, ended) => {
  const block = (type, content) => ({ type, message: { content: [content] } });
  const { events } = await readRun(
    lines(
      { type: 'system', subtype: 'init', session_id: 's', qwen_code_version: version },
      block('assistant', { type: 'tool_use', id: 'c', name: 'run_shell_command', input: { command: 'make' } }),
      block('user', { type: 'tool_result', tool_use_id: 'c', is_error: false, content: 'begun' }),
    ),
  );
  expect([events[1].status, events[1].exitCode, events[1].ended]).toEqual(['ok', undefined, ended]);
});
