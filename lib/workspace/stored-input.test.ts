import 'fake-indexeddb/auto';
import { afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { zip } from '../formats/testing/bytes';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { stageBackup } from './backup/stage';
import { writeBackup } from './backup/write';
import { library } from './storage/library';
import { bundle } from './testing/bundles';
import { importBundles } from './worker/importer';
import { admitStaged, askSources, refreshSources, searchSources } from './worker/stored';
import { view } from './worker/viewer';

const inputs = { settings: DEFAULT_SETTINGS, corrections: [], answerCount: 0 };
const ignore = () => {};

const run = (id: string) =>
  bundle(id, '2026-01-01T00:00:00Z', [
    { type: 'prompt', text: `Mend ${id}` },
    { type: 'shell', command: 'npm test', exitCode: 1 },
    { type: 'stop', text: 'Done.' },
  ]);

let ids: string[];
let sourceIds: string[];

beforeAll(async () => {
  // An archive under a transcript's name is stored whole, and read here and there.
  const packed = new Blob([zip({ 'inner.json': await run('packed').files[0].blob.text() })]);
  const archive = { files: [{ path: 'packed.json', blob: packed }], size: packed.size };
  await importBundles([run('plain'), archive], inputs, async () => {});
  const holdings = await (await library()).getAll('holdings');
  [ids, sourceIds] = [holdings.map(({ id }) => id), holdings.map(({ sourceId }) => sourceId)];
});

/** As a busy Chromium: slicing a Blob that came from storage ends the work. */
beforeEach(() => {
  vi.stubGlobal('navigator', { userAgentData: {} });
  for (const method of ['get', 'getAll']) {
    const read = IDBObjectStore.prototype[method];
    vi.spyOn(IDBObjectStore.prototype, method).mockImplementation(function (...query) {
      const request = read.apply(this, query);
      if (this.name !== 'sources') return request;
      request.addEventListener('success', () => {
        for (const { blob } of [request.result ?? []].flat(2)) blob.slice = () => expect.unreachable('It was sliced.');
      });
      return request;
    });
  }
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test('in Chromium, no replay or search slices a stored file', async () => {
  expect(ids).toHaveLength(2);
  expect(await refreshSources(sourceIds, inputs, ignore)).toEqual(ids);
  expect(await searchSources(sourceIds, 'mend', ignore)).toEqual(ids);
  expect(await askSources(sourceIds, inputs, ignore)).toHaveLength(2);
  for (const id of ids) expect((await view(id, { inputs, toStore: false }, ignore)).summary.counts.stops).toBe(1);
});

test('nor does a backup or a restore', async () => {
  const { blob, unreadable } = await writeBackup('2026-01-02T00:00:00Z', ignore);
  expect(unreadable).toEqual([]);
  await stageBackup(blob, ignore);
  expect((await admitStaged(await (await library()).getAll('staged'), inputs)).sort()).toEqual(ids);
});
