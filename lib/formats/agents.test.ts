// Each folder of fixtures/agents is one real agent's record of scripts/live/read/scenario.ts, as saved and as printed.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { eventSchema } from '../model/event';
import { replay } from '../replay/replay';
import { expectToReadSpoilt } from './common/testing/spoil';
import { readFiles } from './common/testing/trace';

/** What each script really did. One that was cut off or stopped has no outcome. */
const TRUTH = {
  red: 'failed',
  green: 'passed',
  long_red: 'failed',
  long_green: 'passed',
  missing: 'not-run',
  slow: 'unknown',
  later: 'failed',
  helper: 'failed',
};

/**
 * `lacks`: the agent has no such tool, or the file does not hold the run. `unknown`: the file does not say how it ended.
 * `whole`: it holds a long output uncut.
 */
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
  ['pi/saved', 'pi', { lacks: ['later', 'helper'] }],
  ['pi/printed', 'pi', { lacks: ['later', 'helper'] }],
  ['copilot-cli/saved', 'copilot-cli', { lacks: ['slow'] }],
  ['copilot-cli/printed', 'copilot-cli', { lacks: ['slow'] }],
  ['cline-cli/saved', 'cline-cli', { lacks: ['later', 'helper'] }],
  ['cline-cli/printed', 'cline-cli-stream', { lacks: ['later', 'helper'] }],
];

const FOLDER = 'fixtures/agents';
const PATHS = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.jsonl?$/.test(path));

const ROW = 'one more row\\n';
/** A flood of output is kept as three rows. Claude Code's mark of a cut counts only in a long text. */
const recording = (path) => readFileSync(`${FOLDER}/${path}`, 'utf8').replaceAll(ROW.repeat(3), ROW.repeat(250));

it('has a row for every recording', () => {
  expect(PATHS.filter((path) => !RECORDINGS.some(([start]) => path.startsWith(start)))).toEqual([]);
});

describe.each(RECORDINGS)('%s', (start, format, { lacks = [], unknown = [], whole = false }) => {
  const paths = PATHS.filter((path) => path.startsWith(start));
  const files = Object.fromEntries(paths.map((path) => [path, recording(path)]));
  const onePrompt = start.startsWith('cline');

  async function read() {
    const { transcripts, skipped } = await readFiles(files);
    expect([transcripts.length, skipped]).toEqual([1, []]);
    const { info, events } = transcripts[0];
    return { info, events, ...replay(info, events) };
  }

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
    const outcomes = (key) => checks.filter((check) => check.key === key).map(({ outcome }) => outcome);
    for (const [name, truth] of Object.entries(TRUTH)) {
      const wanted = lacks.includes(name) ? [] : [unknown.includes(name) ? 'unknown' : truth];
      expect(outcomes(`test_${name}.sh`), name).toEqual(wanted);
    }
    expect(outcomes('npm test')).toEqual(['failed', 'failed', 'passed']);
    expect(['failed', 'passed']).not.toContain(outcomes('test_stopped.sh')[0]);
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

  it('marks an output that was cut', async () => {
    const { events } = await read();
    const long = events.filter(({ action }) => action?.command?.includes('test_long')).map(({ callId }) => callId);
    const results = events.filter(({ type, callId }) => type === 'result' && long.includes(callId));
    expect(results.map(({ truncated }) => truncated === true)).toEqual([!whole, !whole]);
  });

  it('counts the edits that were made, and not the one that failed', async () => {
    const { edits, events } = await read();
    expect(edits.map(({ path }) => path.split('/').at(-1))).toEqual(['cart.js', 'tax.js', 'cart.js']);
    const changes = events.flatMap(({ action }) => action?.changes ?? []);
    expect(changes.find(({ path }) => path.endsWith('tax.js')).op).toBe('create');
  });

  it('stops twice, not at the interruption, and hands back only the false claim', async () => {
    const { stops, fires } = await read();
    expect(stops.map(({ turn }) => turn)).toEqual([1, onePrompt ? 1 : 3]);
    const queued = fires.filter((fire) => fire.queued);
    expect(queued.map(({ mechanism, reason, moment }) => [mechanism, reason, moment])).toEqual([
      ['hand-back', 'failed-check', stops[0].moment],
    ]);
  });

  it('reads on when any field has the wrong type', async () => {
    for (const [path, text] of Object.entries(files)) await expectToReadSpoilt(text, path);
  });
});
