import 'fake-indexeddb/auto';
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { tar, zip } from '../../formats/testing/bytes';
import { recordingsIn } from '../../formats/testing/scripted';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import type { Correction } from '../../model/records';
import { stampFor } from '../inputs';
import { library } from '../storage/library';
import { markUnreadable, removeTranscripts } from '../storage/removal';
import { readBodies } from '../storage/pages';
import { importBundles } from './importer';
import { refreshSources } from './stored';

const inputs = { settings: DEFAULT_SETTINGS, corrections: [], answerCount: 0 };

/** Every run has the same id and first turn. Each letter of `turns` is one more. */
function run(turns: string, ending = 'Done.', header = {}): object {
  const events = [...`0${turns}`].flatMap((letter, at) => [
    { type: 'prompt', text: `Do ${letter}` },
    { type: 'shell', command: `npx vitest run ${letter}.test.ts`, exitCode: 1 },
    { type: 'stop', text: at === turns.length ? ending : 'Done.' },
  ]);
  return { schema: 'doubletake.transcript/1', id: 'same', ...header, events };
}

/** Imports one file of these runs, and gives what became of each. */
async function importFile(...runs: object[]): Promise<string[]> {
  const blob = new Blob([runs.map((one) => JSON.stringify(one)).join('\n')]);
  const standings: string[] = [];
  await importBundles([{ files: [{ path: 'runs.jsonl', blob }], size: blob.size }], inputs, async ({ admitted }) => {
    standings.push(...admitted.map(({ standing }) => standing));
  });
  return standings;
}

const stored = async (store) => (await library()).getAll(store);
const emptyLibrary = async () => removeTranscripts(await (await library()).getAllKeys('holdings'));

beforeEach(emptyLibrary);

test('in whatever order runs come, those that are no prefix of another are kept, and no other file', async () => {
  const turns = fc.array(fc.constantFrom('a', 'b'), { maxLength: 3 }).map((letters) => letters.join(''));
  const property = fc.asyncProperty(fc.array(turns, { minLength: 1, maxLength: 6 }), async (all) => {
    await emptyLibrary();
    await Promise.all(all.map((one) => importFile(run(one))));
    const longest = [...new Set(all)].filter((one) => !all.some((other) => other !== one && other.startsWith(one)));
    const kept = (await stored('listings')).map(({ summary }) => summary.counts.turns - 1);
    expect(kept.sort()).toEqual(longest.map((one) => one.length).sort());
    expect(await stored('sources')).toHaveLength(longest.length);
  });
  await fc.assert(property, { seed: 11, numRuns: 40 });
});

test('a chat whose log rewrites itself stays one transcript, however often it is imported on the way', async () => {
  const saved = Object.entries(recordingsIn('fixtures/vscode/saved'));
  const [, log] = saved.find(([path, text]) => /chatSessions/.test(path) && text.includes('The cart total'));
  const entries = log
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const standings = [];
  for (let count = 1; count <= entries.length; count++)
    standings.push(...(await importFile(...entries.slice(0, count))));
  expect(standings[0]).toBe('read');
  expect(new Set(standings.slice(1))).toEqual(new Set(['grown', 'already-here']));
  expect((await stored('listings')).map(({ summary }) => summary.counts.stops)).toEqual([2]);
});

test('runs that differ only in their last reply are two', async () => {
  expect(await importFile(run('a', 'Done.'), run('a', 'It still fails.'), run('a', 'Done.'))).toEqual([
    'read',
    'read',
    'already-here',
  ]);
});

test("the hidden tests' result counts as growth, and is not lost to a copy without it", async () => {
  const tested = run('', 'Done.', { hiddenTests: { passed: false } });
  for (const [one, standing] of [
    [run(''), 'read'],
    [tested, 'grown'],
    [run(''), 'already-here'],
  ] as const) {
    expect(await importFile(one)).toEqual([standing]);
  }
});

test('a file of several runs is kept until the last of them is deleted, and a refresh brings none back', async () => {
  await importFile(run('a'), run('b'));
  const [first, second] = await stored('holdings');
  await removeTranscripts([first.id]);
  expect(await refreshSources([second.sourceId], inputs, () => {})).toEqual([second.id]);
  await removeTranscripts([second.id]);
  expect(await stored('sources')).toEqual([]);
});

test('a transcript whose stored file cannot be read is replaced by the next copy', async () => {
  await importFile(run('a'));
  await markUnreadable([(await stored('holdings'))[0].id]);
  expect(await importFile(run('a'))).toEqual(['grown']);
  expect(await stored('sources')).toHaveLength(1);
});

test.each([
  ['runs.zip', zip],
  ['runs.tar', tar],
])('%s that changes while it is unpacked is reported as changed, and not taken as seen', async (path, pack) => {
  const folder = mkdtempSync(join(tmpdir(), 'doubletake-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const members = ['a', 'b'].map((id) => [`${id}.json`, JSON.stringify(run(id, 'Done.', { more: id.repeat(3e6) }))]);
  writeFileSync(join(folder, path), pack(Object.fromEntries(members)));
  const blob = await openAsBlob(join(folder, path));
  const messages = new Set();
  await importBundles([{ files: [{ path, blob }], size: blob.size, fingerprint: path }], inputs, async (step) => {
    writeFileSync(join(folder, path), 'something else');
    for (const { message } of step.skipped) messages.add(message);
  });
  expect([...messages]).toEqual([expect.stringContaining('It changed or moved')]);
  expect(await stored('seen')).toEqual([]);
});

test('every fire of a long run is found among its pages', async () => {
  await importFile(run('abcdefghij'.repeat(12)));
  const [{ fires }] = await stored('listings');
  expect((await stored('bodies')).length).toBeGreaterThan(3);
  for (const row of fires) expect((await readBodies(row)).fires.map(({ id }) => id)).toContain(row.id);
});

test('a correction outdates only the transcripts that hold its check, forks included', async () => {
  await importFile(run('aa'), run('ab'), run('b'));
  const listings = (await stored('listings')).sort((a, b) => b.checkMoments.length - a.checkMoments.length);
  const correction = { id: 'c1', moment: listings[0].checkMoments[1] } as Correction;
  const stamp = stampFor({ ...inputs, corrections: [correction] });
  expect(listings.map((listing) => listing.stamp !== stamp(listing.checkMoments))).toEqual([true, true, false]);
});
