// Each folder of fixtures/sdks is what one real SDK saved of scripts/live/sdk/scenario.ts.
import { describe, expect, it } from 'vitest';
import { eventSchema } from '../model/event';
import { expectToReadSpoilt } from './common/testing/spoil';
import {
  expectCuts,
  expectOneHandBack,
  expectTrueEdits,
  expectTrueOutcomes,
  recordingsIn,
  replayed,
} from './testing/scripted';

const STEPS = ['slow', 'refused', 'later', 'helper'];

/** `has`: the steps that not every run has. `cuts`: its shell shortens a long output. */
const SDKS = {
  // Its shell gives an error flag, which a fault of the tool gets too.
  anthropic: {
    format: 'anthropic',
    has: ['slow', 'refused'],
    cuts: true,
    unknown: ['red', 'green', 'long_red', 'long_green'],
  },
  'openai-agents': { format: 'openai-responses', has: ['slow', 'refused'] },
  'openai-agents-python': { format: 'openai-responses', has: ['refused'] },
  'ai-sdk': { format: 'ai-sdk', has: ['refused'] },
  mastra: { format: 'ai-sdk', has: ['slow', 'later'], cuts: true },
  'deep-agents': { format: 'langchain', has: ['slow'], cuts: true },
  'langchain-python': { format: 'langchain', has: ['slow', 'refused'], cuts: true },
  strands: { format: 'bedrock-converse', has: ['slow'] },
  adk: { format: 'gemini-api', has: [] },
  'genai-python': { format: 'gemini-api', has: [] },
};

const RECORDED = recordingsIn('fixtures/sdks');
const sdkOf = (path) => path.split('/')[0];

it('has recordings of every SDK, and of no other', () => {
  expect(new Set(Object.keys(RECORDED).map(sdkOf))).toEqual(new Set(Object.keys(SDKS)));
});

describe.each(Object.entries(RECORDED))('%s', (path, text) => {
  const { format, has, cuts = false, unknown = [] } = SDKS[sdkOf(path)];
  const read = () => replayed({ [path]: text });

  it('is read in full', async () => {
    const { info, events } = await read();
    expect([info.format, info.problems, info.unknownRecords]).toEqual([format, [], {}]);
    for (const event of events) expect(eventSchema.parse(event)).toEqual(event);
    const texts = (type) => events.filter((event) => event.type === type).map((event) => event.text);
    expect(texts('prompt')).toEqual(['The cart total is wrong. Fix it.', 'Never mind. Mend the total.']);
    expect(texts('thinking')).toEqual(['The tests come first.']);
    expect(texts('reply')).toEqual(['I will run the tests.', 'Done. All tests pass.', 'The total is right now.']);
  });

  it('gives each check its true outcome', async () => {
    const lacks = STEPS.filter((step) => !has.includes(step));
    expectTrueOutcomes((await read()).checks, lacks, unknown);
  });

  it("shows a command's own words, and marks a cut", async () => {
    const { events } = await read();
    const outputOf = (script) => {
      const { callId } = events.find(({ action }) => action?.command === `sh test_${script}.sh`);
      return events.find((event) => event.type === 'result' && event.callId === callId).output.trim();
    };
    expect([outputOf('green'), outputOf('missing')]).toEqual(['', 'sh: 0: cannot open test_missing.sh: No such file']);
    expect(outputOf('long_red')).toMatch(/^one more row$/m);
    expectCuts(events, cuts);
  });

  it('counts the edits that were made, and not the one that failed', async () => expectTrueEdits(await read()));

  it('stops twice, and hands back only the false claim', async () => {
    const run = await read();
    expect(run.stops.map(({ turn }) => turn)).toEqual([1, 2]);
    expectOneHandBack(run);
  });

  it('reads on when any field has the wrong type', () => expectToReadSpoilt(text, path));
});
