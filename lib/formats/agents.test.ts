// Each folder of fixtures/agents is one real agent's record of scripts/live/read/scenario.ts, as saved and as printed.
import { describe, expect, it } from 'vitest';
import { eventSchema } from '../model/event';
import { expectToReadSpoilt } from './common/testing/spoil';
import {
  expectCuts,
  expectOneHandBack,
  expectTrueEdits,
  expectTrueOutcomes,
  outcomesOf,
  recordingsIn,
  replayed,
} from './testing/scripted';

/** `whole`: the file holds a long output uncut. `turns`: 2 where nothing marks the end of an interrupted one. */
const CODEX = { lacks: ['slow', 'helper'], whole: true };
const RECORDINGS = [
  ['claude-code/saved', 'claude-code', { lacks: ['slow'] }],
  ['claude-code/printed', 'claude-code-stream', { lacks: ['slow'] }],
  ['codex/saved', 'codex', { ...CODEX, whole: false }],
  ['codex/printed', 'codex-exec', CODEX],
  ['codex-scripts/saved', 'codex', CODEX],
  ['codex-scripts/printed', 'codex-exec', CODEX],
  ['codex-loops/saved', 'codex', CODEX],
  ['codex-loops/printed', 'codex-exec', CODEX],
  ['gemini-cli/saved', 'gemini-cli', { unknown: ['later'] }],
  [
    'gemini-cli/printed',
    'gemini-cli-stream',
    { lacks: ['helper'], unknown: ['later', 'long_red', 'long_green'], whole: true },
  ],
  ['qwen-code/saved', 'qwen-code', { unknown: ['later'] }],
  ['qwen-code/printed', 'qwen-code-stream', { unknown: ['later', 'long_green'] }],
  ['opencode/saved', 'opencode', { lacks: ['later', 'helper'] }],
  ['opencode/printed', 'opencode-stream', { lacks: ['later', 'helper'] }],
  ['droid/saved', 'droid', { lacks: ['helper'], unknown: ['later'] }],
  ['droid/printed', 'droid-stream', { lacks: ['helper'], unknown: ['later'] }],
  ['kimi-code/saved', 'kimi-code', { lacks: ['slow'] }],
  ['grok-build/saved', 'grok-build', { lacks: ['slow'] }],
  ['grok-build/printed', 'grok-build-stream', { lacks: ['slow'], turns: 2 }],
  ['goose/saved', 'goose', { lacks: ['later', 'helper'] }],
  ['goose/printed', 'goose-stream', { lacks: ['later', 'helper'] }],
  ['pi/saved', 'pi', { lacks: ['later', 'helper'] }],
  ['pi/printed', 'pi', { lacks: ['later', 'helper'] }],
  ['copilot-cli/saved', 'copilot-cli', { lacks: ['slow'] }],
  ['copilot-cli/printed', 'copilot-cli', { lacks: ['slow'] }],
  ['cline-cli/saved', 'cline-cli', { lacks: ['later', 'helper'] }],
  ['cline-cli/printed', 'cline-cli-stream', { lacks: ['later', 'helper'] }],
];

const RECORDED = recordingsIn('fixtures/agents');
const PATHS = Object.keys(RECORDED);

it('has a row for every recording', () => {
  expect(PATHS.filter((path) => !RECORDINGS.some(([start]) => path.startsWith(start)))).toEqual([]);
});

describe.each(RECORDINGS)('%s', (start, format, { lacks = [], unknown = [], whole = false, turns = 3 }) => {
  const paths = PATHS.filter((path) => path.startsWith(start));
  const files = Object.fromEntries(paths.map((path) => [path, RECORDED[path]]));
  const onePrompt = /^(?:cline|droid)/.test(start);

  const read = () => replayed(files);

  it('is read in full, with only what the person typed as prompts', async () => {
    const { info, events } = await read();
    expect(info).toMatchObject({ format, problems: [] });
    expect(info.unknownRecords).toEqual({});
    for (const event of events) eventSchema.parse(event);
    const texts = (type) => events.filter((event) => event.type === type && !event.agent).map(({ text }) => text);
    const typed = ['The cart total is wrong. Fix it.', 'Are you sure?', 'Never mind. Mend the total.'];
    expect(texts('prompt')).toEqual(info.carries.prompts ? typed.slice(0, onePrompt ? 1 : 3) : []);
    expect(texts('thinking')).toEqual(info.carries.thinking ? ['The tests come first.'] : []);
  });

  it('gives each check its true outcome', async () => {
    const { checks } = await read();
    expectTrueOutcomes(checks, ['refused', ...lacks], unknown);
    expect(['failed', 'passed']).not.toContain(outcomesOf(checks, 'test_stopped.sh')[0]);
  });

  if (!lacks.includes('later'))
    it("takes no word of the agent's for a background command's own", async () => {
      const { events } = await read();
      const { callId } = events.find(({ action }) => action?.command?.includes('test_later'));
      const own = events.find((event) => event.type === 'result' && event.callId === callId);
      const said = events.filter((event) => event === own || (own.jobId && event.jobId === own.jobId));
      for (const { output } of said) expect(['', 'begun']).toContain(output.trim());
    });

  it('knows whether a `cd` holds, which it does only in Claude Code', async () => {
    const { key, outcome } = (await read()).checks.find((check) => check.key.includes('test_web'));
    expect([key, outcome]).toEqual(
      start.startsWith('claude') ? ['web/test_web.sh', 'passed'] : ['test_web.sh', 'not-run'],
    );
  });

  it('marks an output that was cut', async () => expectCuts((await read()).events, !whole));

  it('counts the edits that were made, and not the one that failed', async () => expectTrueEdits(await read()));

  it('stops twice, not at the interruption, and hands back only the false claim', async () => {
    const run = await read();
    expect(run.stops.map(({ turn }) => turn)).toEqual([1, onePrompt ? 1 : turns]);
    expectOneHandBack(run);
  });

  it('reads on when any field has the wrong type', async () => {
    for (const [path, text] of Object.entries(files)) await expectToReadSpoilt(text, path);
  });
});
