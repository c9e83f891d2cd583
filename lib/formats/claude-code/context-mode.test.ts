import { expect, it } from 'vitest';
import recorded from '../../../fixtures/context-mode/answers.json';
import { readRun } from '../common/testing/trace';
import { answers, calls, runs, saved, says, user } from '../testing/claude';

const TOOL = 'mcp__plugin_context-mode_context-mode__ctx_execute';

async function read({ input, content, isError = false }, tool = TOOL, more = {}) {
  const call = { ...calls('one', tool, input), ...more };
  const records = [user('Go'), call, answers('one', content, undefined, isError), ...runs('make', 'ok'), says('Done.')];
  return (await readRun(saved(records))).events;
}

const ending = ({ status, exitCode, output, truncated }) => [status, exitCode, output, truncated];

it.each([
  ['silent', 'ok', 0, ''],
  ['prints', 'ok', undefined, 'fine\n'],
  ['exitsOne', 'ok', undefined, 'broken\n'],
  ['exitsTwo', 'error', 2, 'broken\n\nbadly\n'],
  ['fenced', 'ok', undefined, '```\n\nfine\n'],
  ['searched', 'ok', undefined, '', true],
  ['searchedFailure', 'error', undefined, '', true],
  ['huge', 'ok', undefined, '', true],
  ['timedOut', 'timeout', undefined, ''],
  ['timedOutLater', 'timeout', undefined, 'begun'],
  ['leftRunning', 'running', undefined, 'begun'],
])('reads the answer %s, with or without the echo that older versions lack', async (name, ...expected) => {
  const { input, content, isError } = recorded[name];
  const bare = content[0].text.slice(`\`\`\`shell\n${input.code}\n\`\`\`\n\n`.length);
  for (const events of [await read(recorded[name]), await read({ input, content: bare, isError })]) {
    expect(events[1].action).toMatchObject({ kind: 'shell', command: input.code });
    expect(ending(events[2])).toEqual([...expected, undefined].slice(0, 4));
  }
});

it.each([
  ["The user doesn't want to proceed with this tool use.", 'denied'],
  ['Runtime error: the store is locked', 'interrupted'],
])('takes %j for no failure of the command', async (content, status) => {
  expect((await read({ input: recorded.silent.input, content, isError: true }))[2]).toMatchObject({ status });
});

it('starts a command in the project, wherever Bash has gone', async () => {
  expect((await read(recorded.silent, TOOL, { cwd: '/srv/shop/api' }))[1].action.cwd).toBe('/srv/shop');
});

it('takes code in another language for no command, and gives both the same moments', async () => {
  const other = await read({ input: { language: 'python', code: 'print(1)' }, content: '1' });
  expect(other[1].action.kind).toBe('other');
  expect((await read(recorded.prints)).map(({ moment }) => moment)).toEqual(other.map(({ moment }) => moment));
});
