import { expect, it } from 'vitest';
import { lines, readFiles, readRun, traceOf } from '../common/testing/trace';
import { answers, callId, calls, notifies, RUN_ID, runs, saved, says, user } from '../testing/claude';

const MAIN = `p/${RUN_ID}.jsonl`;
const CHILD = `p/${RUN_ID}/subagents/agent-a1.jsonl`;
const work = [user('Test it'), ...runs('make', 'fine'), says('Green.')];
const child = (records = work, agentId = 'a1', second = 0) => saved(records, { isSidechain: true, agentId }, second);
const delegates = calls('task', 'Agent', { prompt: 'Test it' });
const reports = answers('task', 'Green.', { agentId: 'a1' });
const parent = (...middle: Record<string, unknown>[]) =>
  saved([user('Go'), delegates, ...middle, says('Done.')], {}, 10);
const inline = (agent = 'a1') =>
  ['notice brief', '$ make', 'ok 0: fine', 'reply: Green.'].map((line) => `[${agent}] ${line}`);
const whole = (agent?: string) => ['prompt: Go', 'delegate', ...inline(agent), 'ok: Green.', 'reply: Done.', 'stop'];
const copies = work.map((message) => ({ type: 'progress', data: { type: 'agent_progress', agentId: 'a1', message } }));

it("puts a subagent's events before its result, and leaves its parent's moments alone", async () => {
  const both = await readRun(parent(reports), { [CHILD]: child() }, MAIN);
  const alone = await readRun(parent(reports));
  expect(both.trace).toEqual(whole());
  expect(both.events.at(-3)).toMatchObject({ subagent: { id: 'a1', present: true } });
  expect(alone.events.at(-3)).toMatchObject({ subagent: { id: 'a1', present: false } });
  expect(both.events.filter(({ agent }) => !agent).map(({ moment }) => moment)).toEqual(
    alone.events.map(({ moment }) => moment),
  );
  expect(both.info.id).toBe(alone.info.id);
});

it('reads the copies in progress records only where the file is missing', async () => {
  expect((await readRun(parent(...copies, reports))).trace).toEqual(whole());
  expect((await readRun(parent(...copies, reports), { [CHILD]: child() }, MAIN)).trace).toEqual(whole());
});

it('finds an interrupted subagent by its brief', async () => {
  const cut = answers('task', '[Request interrupted by user for tool use]', 'Error', true);
  const { events, trace } = await readRun(parent(cut), { [CHILD]: child() }, MAIN);
  expect(trace.slice(2, 6)).toEqual(inline());
  expect(events[6]).toMatchObject({ status: 'interrupted', subagent: { id: 'a1', present: true } });
});

it('puts background work after the stop that it outlasted, and each stretch before its own notice', async () => {
  const launched = answers('task', 'Async agent launched', { agentId: 'a1', status: 'async_launched' });
  const news = (second: number) =>
    saved([user(notifies('a1', 'completed', `At ${second}`)), says('Seen.')], {}, second);
  const others = { [CHILD]: child(work, 'a1', 20) + child(runs('ls', 'x'), 'a1', 40) };
  const { trace } = await readRun(parent(launched) + news(30) + news(50), others, MAIN);
  const woken = ['notice task', 'job ok (a1):', 'reply: Seen.', 'stop'];
  expect(trace.slice(4)).toEqual(['stop', ...inline(), ...woken, '[a1] $ ls', '[a1] ok 0: x', ...woken]);
});

it('keeps work that was under way when the file ended, and leaves out summarisers', async () => {
  const others = {
    [CHILD]: child(),
    [CHILD.replace('a1', 'acompact-1')]: child([user('Sum up'), says('Sum')], 'acompact-1'),
  };
  expect((await readRun(saved([user('Go'), delegates]), others, MAIN)).trace).toEqual(whole().slice(0, 6));
});

it('reads the subagents of a subagent', async () => {
  const middle = [
    user('Test it'),
    calls('deep', 'Agent', { prompt: 'Look' }),
    answers('deep', 'Seen.\nagentId: a2 (for resuming)'),
  ];
  const others = { [CHILD]: child(middle, 'a1', 5), [CHILD.replace('a1', 'a2')]: child(runs('ls', 'x'), 'a2') };
  const { events } = await readRun(parent(reports), others, MAIN);
  expect(events.map(({ agent }) => agent ?? '-').join(' ')).toBe('- - a1 a1 a2 a2 a1 - - -');
});

it('joins files that were dropped flat, and opens a stranger by itself', async () => {
  const other = 'aaaaaaaa-7c1e-4b8a-9e33-0c2f4a6b8d10';
  const stranger = saved(work, { isSidechain: true, agentId: 'a9', sessionId: 'elsewhere' });
  const files = { 'agent-a1.jsonl': child(), [`${RUN_ID}.jsonl`]: parent(reports), 'agent-a9.jsonl': stranger };
  for (const more of [{}, { [`${other}.jsonl`]: saved([user('Hi')], { sessionId: other }) }]) {
    const { transcripts } = await readFiles({ ...files, ...more });
    expect(transcripts.slice(0, 2).map(({ events }) => traceOf(events))).toEqual([
      whole(),
      ['notice brief', '$ make', 'ok 0: fine', 'reply: Green.', 'stop'],
    ]);
  }
});

it('reads the sidechains that version 1 keeps in the same file', async () => {
  const chain = work.map((record, index) => ({
    ...record,
    isSidechain: true,
    uuid: `u${index}`,
    parentUuid: index ? `u${index - 1}` : null,
  }));
  const { events, trace } = await readRun(parent(...chain, answers('task', 'Green.')));
  expect(trace).toEqual(whole('u0'));
  expect(events.at(-3)).toMatchObject({ subagent: { present: true } });
});

it('reads subagents in stream-json', async () => {
  const inner = work.map((record) => ({ ...record, parent_tool_use_id: callId('task') }));
  const { trace } = await readRun(lines(user('Go'), delegates, ...inner, answers('task', 'Green.'), says('Done.')));
  expect(trace).toEqual(whole(callId('task')));
});

it('starts each command of a subagent in the same folder, wherever the one before it went', async () => {
  const roaming = [...runs('cd api', ''), ...runs('pytest', '')];
  const copied = roaming.map((message) => ({
    type: 'progress',
    data: { type: 'agent_progress', agentId: 'a1', message },
  }));
  const inner = roaming.map((record) => ({ ...record, parent_tool_use_id: callId('task') }));
  const init = { type: 'system', subtype: 'init', session_id: RUN_ID, cwd: '/srv/shop' };
  const foldersIn = async (text: string) =>
    (await readRun(text)).events.flatMap((event) => (event.action?.kind === 'shell' ? [event.action.cwd] : []));
  expect(await foldersIn(parent(...copied, reports))).toEqual(['/srv/shop', '/srv/shop']);
  // The main agent's shell does keep its folder, which the stream does not give.
  expect(await foldersIn(lines(init, delegates, ...inner, reports, ...runs('ls', '')))).toEqual([
    '/srv/shop',
    '/srv/shop',
    undefined,
  ]);
});

it("puts a workflow's subagents before its notice, in the order that they began", async () => {
  const launched = answers('flow', 'Workflow launched in background. Task ID: w1\nRun ID: wf_1');
  const news = user(notifies('w1', 'completed', 'Over.'));
  const main = saved([user('Go'), calls('flow', 'Workflow', { script: 'x' }), launched, news, says('Done.')], {}, 30);
  const folder = `p/${RUN_ID}/subagents/workflows/wf_1`;
  const others = {
    [`${folder}/agent-a1.jsonl`]: child(work, 'a1', 20),
    [`${folder}/agent-a2.jsonl`]: child(work, 'a2', 10),
  };
  const { trace, events } = await readRun(main, others, MAIN);
  const end = ['notice task', 'job ok (w1):', 'reply: Done.', 'stop'];
  expect(trace.slice(3)).toEqual([...inline('a2'), ...inline('a1'), ...end]);
  expect(events[2]).toMatchObject({ status: 'running', subagent: { present: true } });
  expect((await readRun(main)).events[2]).toMatchObject({ subagent: { present: false } });
});
