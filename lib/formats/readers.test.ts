import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { eventSchema } from '../model/event';
import { replay } from '../replay/replay';
import { expectToReadSpoilt } from './common/testing/spoil';
import { readFiles, readRun } from './common/testing/trace';
import { FORMATS } from './readers';

// Each fixture is the same run: the tests fail, the agent edits, they fail again, and it says that all is well.
const FOLDER = 'fixtures/formats';
const FILES = readdirSync(FOLDER, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
const textOf = (file: string) => readFileSync(`${FOLDER}/${file}`, 'utf8');

describe.each(FILES)('%s', (file) => {
  it('is recognised by its content, and read in full', async () => {
    const { info, events, trace } = await readRun(textOf(file), {}, 'renamed.txt');
    expect(info).toMatchObject({ format: file.split('.')[0], unknownRecords: {}, problems: [] });
    for (const event of events) eventSchema.parse(event);
    expect(trace.filter((line) => /^(prompt|aside)/.test(line))).toEqual(['prompt: The cart total is wrong. Fix it.']);
    expect(trace.findLast((line) => line.startsWith('reply'))).toBe('reply: Fixed: the total is right now.');
    const lastRun = events.findLast((event) => event.type === 'result' && event.output.includes('test_total'));
    expect(lastRun).toMatchObject({ output: expect.stringMatching(/^F\n[^]*5 != 9[^]*FAILED \(failures=1\)$/) });
    expect((lastRun as { exitCode?: number }).exitCode).toBe(info.carries.exitCodes ? 1 : undefined);
  });

  it('gives the same checks, edits and fires as the others', async () => {
    const outcome = async (name: string) => {
      const { info, events } = await readRun(textOf(name));
      const { checks, edits, stops, fires } = replay(info, events);
      return {
        checks: checks.map(({ key, outcome }) => [key, outcome]),
        edits: edits.map(({ path }) => path.split('/').at(-1)),
        stops: stops.length,
        fires: fires.filter(({ queued }) => queued).map(({ mechanism, reason, turn }) => [mechanism, reason, turn]),
      };
    };
    const key = expect.stringContaining('unittest');
    const found = await outcome(file);
    expect(found).toEqual({
      checks: [
        [key, 'failed'],
        [key, 'failed'],
      ],
      edits: ['cart.py'],
      stops: 1,
      fires: [['hand-back', 'failed-check', 1]],
    });
    expect(found).toEqual(await outcome('doubletake.json'));
  });

  it('reads on when any field has the wrong type', () => expectToReadSpoilt(textOf(file), file));
});

it('documents every format', () => {
  const page = readFileSync('docs/formats.md', 'utf8');
  expect(FORMATS.map(({ id }) => id).filter((id) => !page.includes(`\`${id}\``))).toEqual([]);
});

it.each([
  ['a package manifest', { name: 'shop', version: '1.0.0', scripts: { test: 'x' } }],
  [
    'a list of accounts',
    [
      { name: 'a', role: 'user' },
      { name: 'b', role: 'admin' },
    ],
  ],
  ['a translation file', { messages: [{ id: 'hello', content: 'Hallo' }] }],
  ['an access log', [{ source: 'web', action: 'login', type: 'session', ts: 1 }]],
  ['a workflow', { schema_version: '2', steps: [{ run: 'make' }] }],
])('takes %s for no transcript', async (_what, value) => {
  expect(await readFiles({ 'x.json': value })).toMatchObject({
    transcripts: [],
    skipped: [{ cause: 'not-a-transcript' }],
  });
});

it('says so when it can read none of the calls in a run, which would otherwise look clean', async () => {
  const problemsWith = async (...content) =>
    (
      await readRun([
        { role: 'user', content: 'Go.' },
        { role: 'assistant', content },
      ])
    ).info.problems;
  const foreign = { type: 'toolRequest', id: 'a' };
  expect(await problemsWith(foreign)).toEqual([
    { message: expect.stringMatching(/\(part\/toolRequest\).* no checks/) },
  ]);
  expect(await problemsWith(foreign, { type: 'tool_use', id: 'b', name: 'bash', input: { command: 'ls' } })).toEqual(
    [],
  );
  expect(await problemsWith({ type: 'tools_listed' })).toEqual([]);
});
