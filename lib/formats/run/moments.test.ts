import { expect, it } from 'vitest';
import { lines, readRun } from '../common/testing/trace';
import { fixture } from '../testing/bytes';
import { callId, calls, runs, saved, says, user } from '../testing/claude';
import { DONE, exchange, geminiExchange, GO } from '../testing/messages';

const momentsOf = async (content: string) => (await readRun(content)).events.map(({ moment }) => moment);
const start = [user('Go'), ...runs('make', 'fine'), says('Done.')];

// Stored labels are keyed by these. If this fails, users lose labels: mend the code, not the values.
it.each([
  ['claude-code.jsonl', '0a01bfebe730f59e 20bf66ba9d2a62ee 57c8c60303ff1fa1 2d3e5fe47571457d'],
  ['claude-code-stream.jsonl', '294ea7193efbdb27 20bf66ba9d2a62ee 57c8c60303ff1fa1 2d3e5fe47571457d'],
  ['codex.jsonl', 'd6933068b94c9305 b3b6651daae5beb6 8968932b01c8a4b3 994f740ccf6ca4dd'],
  ['promptless/codex-exec.jsonl', '61c45a125ef49715 5f0c3d30a58793b1 36ded5cc41177bf2 e2b2c7ed239921d3'],
  ['doubletake.jsonl', 'daa9b1aa45a05bf3 5369b0e64e4e0ce9 4cc109d77752e6f5 cf4090741584b762'],
  ['atif.json', '7a7e306c44915777 bf483d28dd469cdd 2e806a97084c6246 97aad6763b00beb8'],
  ['mini-swe-agent.1.json', '2be54797c82bfc9e 4797e1fa8eaa90dd b33e23fcb4e3a3ed e83cf132eaa78a49'],
  ['openai-chat.json', 'bcf6ea35f508d866 4d3448ada870667c d32728dfc5ff6445 ec172bb915f8ea17'],
])('keeps the id and moments of %s', async (file, expected) => {
  const { info, events } = await readRun(fixture(file));
  const first = (type: string) => events.find((event) => event.type === type)!.moment;
  expect([info.id, first('call'), first('result'), first('stop')].join(' ')).toBe(expected);
});

const make = { command: 'make' };
const item = (type, more) => ({ type, callId: 'call_0123456789abcdef0123', ...more });
const id = 'fc_0123456789abcdef0123';

it.each([
  [
    'a Python dictionary',
    exchange('bash', make, "{'stdout': 'no', 'returncode': 2}"),
    '3b23a8b8784a1b43 c6f8424864252c32',
  ],
  [
    'a second stream named error',
    exchange('bash', make, '{"output": "", "error": "no", "exit_code": 2}'),
    '589aee302b338f10 15a2a4a599bfdee5',
  ],
  [
    "a response of Gemini's",
    geminiExchange('bash', make, { output: 'no', exit_code: 2 }),
    '4f803530bd5c895d b15fc419c73ee7e8',
  ],
  [
    "a toolset's command",
    exchange('execute', make, 'no\n[Command failed with exit code 2]'),
    '6c9fb4c59f5c50c5 2fb14bf6d6941a1b',
  ],
  [
    "OpenAI's items in JavaScript",
    [
      { type: 'reasoning', summary: [] },
      item('function_call', { id, name: 'bash', arguments: make }),
      item('function_call_result', { output: 'Exit code 2\nno' }),
    ],
    'bc61e3899f182050 c5f1c49f6a2b5d75',
  ],
])('keeps the id and moments of a run with %s, whose exit code they do not hold', async (_what, messages, expected) => {
  const { info, events, trace } = await readRun([GO, ...messages, DONE]);
  expect(trace).toContain('error 2: no');
  expect(`${info.id} ${events.at(-1)!.moment}`).toBe(expected);
});

it('gives a fork its own id, and the moments and family of the history that it copied', async () => {
  const original = await readRun(saved([...start, user('Left'), says('Done.')]));
  const fork = await readRun(saved([...start, user('Right'), says('Done.')], { sessionId: 'other' }, 600));
  expect(fork.events.map(({ moment }, at) => moment === original.events[at]!.moment).lastIndexOf(true)).toBe(4);
  expect(fork.info.id).not.toBe(original.info.id);
  expect(fork.info.family).toBe(original.info.family);
});

it.each(['claude-code.jsonl', 'codex.jsonl', 'promptless/codex-exec.jsonl'])('keeps ids as %s grows', async (file) => {
  const rows = fixture(file).trim().split('\n');
  const whole = await readRun(rows.join('\n'));
  for (let length = 4; length < rows.length; length++) {
    const { info, events } = await readRun(rows.slice(0, length).join('\n'), {}, `renamed-${length}`);
    expect(info.id).toBe(whole.info.id);
    expect(events.map(({ moment }) => moment)).toEqual(
      whole.events.slice(0, events.length).map(({ moment }) => moment),
    );
    expect(whole.events.some(({ moment }) => moment === info.tip)).toBe(true);
  }
});

it('moves no call or stop when a reader finds one more notice', async () => {
  const more = await momentsOf(saved(start.toSpliced(1, 0, user('A note', { isMeta: true }))));
  expect(more.toSpliced(1, 1)).toEqual(await momentsOf(saved(start)));
});

it('parts two runs with the same native id that differ only in an output', async () => {
  const run = (output: string) =>
    readRun(
      lines(
        { schema: 'doubletake.transcript/1', id: 'run' },
        { type: 'prompt', text: 'Go' },
        { type: 'shell', command: 'make', output },
        { type: 'stop', text: 'Done.' },
      ),
    );
  const [passed, failed] = await Promise.all([run('fine'), run('broken')]);
  expect(passed.info.id).not.toBe(failed.info.id);
  expect(passed.events.at(-1)!.moment).not.toBe(failed.events.at(-1)!.moment);
});

it('gives repeated events distinct moments', async () => {
  const again = [user('Stop hook feedback:\nNo'), says('Done.')];
  const moments = await momentsOf(saved([...start, ...again, ...again, ...start]));
  expect(new Set(moments).size).toBe(16);
});

it('takes what Claude Code says of a loaded tool for a notice, and keeps the moments after it', async () => {
  const loaded = user([
    { type: 'tool_result', tool_use_id: callId('search'), content: 'Skill' },
    { type: 'text', text: 'Tool loaded.' },
  ]);
  const { events } = await readRun(saved(start.toSpliced(1, 0, calls('search', 'ToolSearch', {}), loaded)));
  expect(events[3]).toEqual(expect.objectContaining({ type: 'notice', source: 'system', text: 'Tool loaded.' }));
  expect(events[3]).not.toHaveProperty('linksAsPrompt');
  expect([events[4].moment, events.at(-1).moment]).toEqual(['b4acecbdd8fc9a00', '2e03594cbbd211e7']);
});
