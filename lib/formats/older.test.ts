// How older versions of the agents ended the commands of a scripted run. docs/formats.md lists those that were run.
import { expect, it } from 'vitest';
import { lines } from './common/testing/trace';
import { replayed } from './testing/scripted';

const outcomesIn = async (...records) =>
  (await replayed({ run: lines(...records) })).checks.map(({ outcome }) => outcome);

it.each([
  [{ apiKeySource: 'none' }, 'Error', 'failed'],
  [{ apiKeySource: 'none' }, 'This command requires approval', 'not-run'],
  [{ apiKeySource: 'none', claude_code_version: '2.0.20' }, 'Error', 'failed'],
  [{ apiKeySource: 'none', claude_code_version: '2.0.50' }, 'Use make', 'not-run'],
])("Claude Code's stream that opens with %j and flags %j: %s", async (opening, content, outcome) => {
  const said = (type, part) => ({ type, session_id: 's', message: { role: type, content: [part] } });
  expect(
    await outcomesIn(
      { type: 'system', subtype: 'init', session_id: 's', ...opening },
      said('assistant', { type: 'tool_use', id: 'toolu_1', name: 'Bash', input: { command: 'sh test_red.sh' } }),
      said('user', { type: 'tool_result', tool_use_id: 'toolu_1', content, is_error: true }),
    ),
  ).toEqual([outcome]);
});

it.each([
  ['sh test_slow.sh', 'Exit code: 124\nWall time: 1.5 seconds\nOutput:\nbegun\n', ['unknown']],
  ['sh test_red.sh', 'Exit code: 3\nWall time: 0 seconds\nOutput:\n', ['failed']],
  [
    'sh test_green.sh && timeout 1 sh test_slow.sh',
    'Exit code: 124\nWall time: 1 seconds\nOutput:\n',
    ['unknown', 'unknown'],
  ],
  ['sh test_stopped.sh', 'execution error: Sandbox(Signal(9))', ['unknown']],
])('Codex answers %s with %j', async (command, output, outcomes) => {
  const item = (payload) => ({ type: 'response_item', payload: { call_id: 'one', ...payload } });
  expect(
    await outcomesIn(
      { type: 'session_meta', payload: { id: 's' } },
      item({ type: 'function_call', name: 'shell_command', arguments: JSON.stringify({ command }) }),
      item({ type: 'function_call_output', output }),
    ),
  ).toEqual(outcomes);
});

it.each(['Current working directory: /srv/shop', '  <cwd>/srv/shop</cwd>'])(
  "finds the project of Codex's oldest files in %j",
  async (line) => {
    const user = (text) => ({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] });
    const header = { id: 's', timestamp: '2025-08-01T10:00:00Z', instructions: null };
    const run = lines(header, user(`<environment_context>\n${line}\n</environment_context>`), user('Go'));
    expect((await replayed({ run })).info.project).toBe('shop');
  },
);

it('knows a command that Gemini CLI would not parse as not run', async () => {
  const response = { error: 'Command rejected because it could not be parsed safely' };
  const call = { id: 'one', name: 'run_shell_command', args: { command: 'npm test' }, status: 'error' };
  const message = { id: 'm', type: 'gemini', toolCalls: [{ ...call, result: [{ functionResponse: { response } }] }] };
  expect(await outcomesIn({ sessionId: 's', projectHash: 'h', messages: [message] })).toEqual(['not-run']);
});
