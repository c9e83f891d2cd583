import { expect, it } from 'vitest';
import { readRun } from '../common/testing/trace';

const text = (words: string, more = {}) => ({ type: 'text', text: words, ...more });
const user = (...parts: object[]) => ({ info: { role: 'user' }, parts });
const agent = (info: object, ...parts: object[]) => ({ info: { role: 'assistant', ...info }, parts });
const bash = (state: object) => ({
  type: 'tool',
  tool: 'bash',
  callID: 'c',
  state: { input: { command: 'make' }, ...state },
});

it("keeps summaries, attached files and the person's own commands out of the agent's work", async () => {
  const { trace } = await readRun({
    info: { id: 's' },
    messages: [
      user(text('The following tool was executed by the user', { synthetic: true })),
      agent({}, bash({ status: 'completed', output: 'no' })),
      user(text('Go.'), text('File contents', { synthetic: true })),
      user({ type: 'compaction' }),
      agent({ summary: true, finish: 'stop' }, text('So far.')),
      user(text('Continue.', { synthetic: true })),
      agent({ finish: 'stop' }, bash({ status: 'completed', output: 'no', metadata: { exit: 2 } })),
      agent({ error: { name: 'MessageAbortedError' } }, text('Now'), bash({ status: 'running' })),
    ],
  });
  expect(trace).toEqual([
    'notice user-shell',
    'prompt: Go.',
    'compaction: So far.',
    'notice system',
    '$ make',
    'error 2: no',
    'reply: Now',
    '$ make',
    'notice interrupt',
  ]);
});
