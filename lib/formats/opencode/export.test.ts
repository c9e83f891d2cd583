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

it("places a subagent's work by its times: at each call for it, and between the agent's own messages", async () => {
  const at = (created, message) => ({ ...message, info: { ...message.info, time: { created } } });
  const task = (callID, end) => ({
    type: 'tool',
    tool: 'task',
    callID,
    state: { status: 'completed', input: { prompt: 'Look.' }, metadata: { sessionId: 'helper' }, time: { end } },
  });
  const said = (created, words) => at(created, agent({ finish: 'stop', modelID: 'small' }, text(words)));
  const { info, events } = await readRun({
    info: { id: 's' },
    messages: [
      at(10, user(text('Go.'))),
      at(20, agent({ modelID: 'large' }, task('a', 30))),
      at(40, agent({}, task('b', 50))),
      at(60, agent({ finish: 'stop' }, text('Done.'))),
    ],
    subagents: [{ info: { id: 'helper' }, messages: [25, 45, 55, 65].map((time) => said(time, `At ${time}.`)) }],
  });
  expect(events.map((event) => (event.agent ? event.text : event.type)).join(' ')).toBe(
    'prompt call At 25. result call At 45. result At 55. reply stop At 65.',
  );
  expect(info.model).toBe('large');
});
