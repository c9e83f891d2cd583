import { expect, it } from 'vitest';
import { lines, readRun } from './common/testing/trace';

const header = { type: 'session', version: 3, id: 's', cwd: '/w' };
const entry = (id: string, parentId: string | null, message: object) => ({ type: 'message', id, parentId, message });
const call = { type: 'toolCall', id: 'c', name: 'bash', arguments: { command: 'make' } };

it('reads every branch in the order that it happened', async () => {
  const { trace } = await readRun(
    lines(
      header,
      entry('a', null, { role: 'user', content: 'One way.' }),
      entry('b', 'a', { role: 'assistant', stopReason: 'toolUse', content: [call] }),
      entry('c', 'b', {
        role: 'toolResult',
        toolCallId: 'c',
        isError: false,
        content: [{ type: 'text', text: 'built' }],
      }),
      entry('d', 'c', { role: 'user', content: 'Be quick.' }),
      entry('e', null, { role: 'user', content: 'Another way.' }),
      entry('f', 'e', { role: 'assistant', stopReason: 'aborted', content: [call] }),
      entry('g', 'f', { role: 'bashExecution', command: 'make', output: '', exitCode: 1 }),
    ),
  );
  expect(trace).toEqual([
    'prompt: One way.',
    '$ make',
    'ok 0: built',
    'aside: Be quick.',
    'notice system',
    'prompt: Another way.',
    'notice interrupt',
    'notice user-shell',
  ]);
});

it.each([
  ['Ask before you build.', 'denied: Ask before you build.'],
  ['No rule.\n\nCommand exited with code 2', 'error 2: No rule.'],
  ['Results: 1 failed', 'error: Results: 1 failed'],
])('tells a blocked command from a failed one in %j', async (text, wanted) => {
  const result = { role: 'toolResult', toolCallId: 'c', toolName: 'bash', isError: true, content: [{ text }] };
  const asked = entry('a', null, { role: 'assistant', stopReason: 'toolUse', content: [call] });
  expect((await readRun(lines(header, asked, entry('b', 'a', result)))).trace).toEqual(['$ make', wanted]);
});
