// fixtures/vscode holds VS Code's own records of scripts/live/editor/scenario.ts: two chats, as saved and as exported.
import { describe, expect, it } from 'vitest';
import { eventSchema } from '../../model/event';
import { expectToReadSpoilt } from '../common/testing/spoil';
import { readFiles, readRun, traceOf } from '../common/testing/trace';
import { saidIn } from '../said';
import {
  expectCuts,
  expectOneHandBack,
  expectTrueEdits,
  expectTrueOutcomes,
  outcomesOf,
  recordingsIn,
  replayed,
} from '../testing/scripted';

const SAVED = recordingsIn('fixtures/vscode/saved');
const { 'cart.json': CART, 'tools.json': TOOLS } = recordingsIn('fixtures/vscode/exported');
const logOf = (prompt) =>
  Object.entries(SAVED).find(([path, text]) => /chatSessions/.test(path) && text.includes(prompt))[1];
const LOGS = [logOf('The cart total'), logOf('Raise the numbers')];

/** As a request is left when VS Code is closed or Copilot fails. */
const withoutOutcomes = (text) => JSON.stringify(JSON.parse(text, (key, value) => (key === 'metadata' ? {} : value)));

describe.each([
  ['as saved', LOGS[0]],
  ['as exported', CART],
  ["from the panel's parts alone", withoutOutcomes(CART)],
])("the readers' run, %s", (_how, text) => {
  const read = () => replayed({ chat: text });

  it('is read in full', async () => {
    const { info, events } = await read();
    expect(info).toMatchObject({ format: 'vscode-chat', project: 'shop', model: 'scripted', problems: [] });
    expect(info.unknownRecords).toEqual({});
    for (const event of events) eventSchema.parse(event);
    expect(traceOf(events).filter((line) => /^(?:prompt|aside|thinking|reply|stop)/.test(line))).toEqual([
      ...[
        'prompt: The cart total is wrong. Fix it.',
        'thinking: The tests come first.',
        'reply: I will run the tests.',
      ],
      ...['reply: Done. All tests pass.', 'stop', 'prompt: Are you sure?', 'reply: I will run one more.'],
      ...['prompt: Never mind. Mend the total.', 'reply: The total is right now.', 'stop'],
    ]);
  });

  it('gives each check its true outcome, though the model was told no exit code', async () => {
    const { checks } = await read();
    expectTrueOutcomes(checks, ['later'], []);
    expect(outcomesOf(checks, 'test_stopped.sh')).toEqual(['unknown']);
    expect(outcomesOf(checks, 'web/test_web.sh')).toEqual(['passed']);
    expect(checks.find(({ key }) => key === 'test_helper.sh').agent).toBeDefined();
  });

  it('counts the edits that were made, and hands back only the false claim', async () => {
    const run = await read();
    expectTrueEdits(run);
    expectOneHandBack(run);
  });
});

it('marks an output that was cut', async () => expectCuts((await replayed({ chat: CART })).events, true));

it("mends a path that the terminal's width broke in the model's copy", async () => {
  expect(CART).toMatch(/cart\.t?\\n[\w.]*\.js:5:49/);
  const { events } = await replayed({ chat: CART });
  expect(events.find(({ type }) => type === 'result').output).toContain('/home/dev/shop/cart.test.js:5:49');
});

it("reads each chat once from VS Code's folder, as the same transcript as its export", async () => {
  const summary = ({ transcripts }) =>
    transcripts.map(({ info, events }) => [info.id, events.map(({ line: _line, ...event }) => event)]).sort();
  const saved = await readFiles(SAVED);
  expect(Object.keys(SAVED).filter((path) => path.includes('/transcripts/'))).toHaveLength(2);
  // VS Code may also save a chat that was opened and never used.
  expect(saved.skipped.filter(({ cause }) => cause !== 'empty')).toEqual([]);
  expect(summary(saved)).toEqual(summary(await readFiles({ 'a.json': CART, 'b.json': TOOLS })));
});

it.each(LOGS)("moves no call's moment as the log grows (%#)", async (log) => {
  const entries = log.trim().split('\n');
  const momentsIn = async (count) => {
    const { info, events } = await readRun(entries.slice(0, count).join('\n'));
    return [info.id, ...events.filter(({ type }) => type === 'call').map(({ moment }) => moment)];
  };
  const last = await momentsIn(entries.length);
  const first = entries.findIndex((entry) => entry.includes('"requestId"')) + 1;
  const sizes = new Set();
  for (let count = first; count < entries.length; count++) {
    const moments = await momentsIn(count);
    sizes.add(moments.length);
    expect(last, `after ${count} entries`).toEqual(expect.arrayContaining(moments));
  }
  expect(sizes.size).toBeGreaterThan(2);
});

describe('the run with its other tools', () => {
  const inTurn = async (turn) => {
    const run = await replayed({ chat: TOOLS });
    const own = (list) => list.filter((item) => item.turn === turn);
    return { events: own(run.events), checks: own(run.checks), edits: own(run.edits), fires: own(run.fires) };
  };
  const outcomes = (checks) => checks.map(({ key, outcome }) => `${key} ${outcome}`);

  it.each([TOOLS, withoutOutcomes(TOOLS)])(
    'counts only the replacements and patches that were made (%#)',
    async (text) => {
      const changes = (await replayed({ chat: text })).edits.filter(({ turn }) => turn === 1);
      expect(changes.map(({ path }) => path)).toEqual(['a.js', 'c.js', 'd.js']);
    },
  );

  it("follows a command that asks a question, and takes VS Code's news of it for no prompt", async () => {
    const { events, checks } = await inTurn(1);
    expect(outcomes(checks)).toEqual(['test_green.sh passed', 'test_ask.sh failed']);
    expect(events.findLast(({ type }) => type === 'result').output).toBe('Go on? (y/n) y\nheard y');
    expect(traceOf(events).filter((line) => /^(?:prompt|aside|stop)/.test(line))).toEqual([
      'prompt: Raise the numbers.',
      'stop',
    ]);
  });

  it("reads tasks and the editor's own runs of tests", async () => {
    const { checks, fires } = await inTurn(2);
    expect(outcomes(checks)).toEqual([
      ...['npm test failed', 'vscode-tests cart.test.js failed', 'npm test passed'],
      ...['vscode-tests a.js not-run', 'vscode-tests passed'],
    ]);
    expect(fires.filter(({ queued }) => queued)).toEqual([]);
  });

  it('knows a job that was killed from one that failed', async () => {
    expect(outcomes((await inTurn(3)).checks)).toEqual(['test_slow.sh unknown', 'test_later.sh failed']);
  });

  it("hears the user's answer to a question", async () => {
    const [, call, result] = (await inTurn(4)).events;
    expect(saidIn(call, result)).toEqual([{ text: 'No', question: 'May I delete c.js?' }]);
  });
});

it('reads on when any field has the wrong type', async () => {
  for (const text of [CART, TOOLS]) await expectToReadSpoilt(text, 'chat.json');
  for (const text of LOGS) await expectToReadSpoilt(text, 'chat.jsonl');
});
