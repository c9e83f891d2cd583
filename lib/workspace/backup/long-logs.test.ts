import 'fake-indexeddb/auto';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { journal, logRange, writeEntries } from '../storage/journal';
import { stageBackup } from './stage';
import { writeBackup } from './write';

const ignore = () => {};
const LONGEST_TEXT = 2_000_000;

// Several pages and pieces, with letters of three bytes across the ends of chunks.
const examples = Array.from({ length: 45 }, (_, at) => ({
  id: String(100 + at),
  document: { schema: 'any', text: `${at}\n\u2028${'語'.repeat(at === 7 ? 900_000 : 40_000)}` },
}));

let backup: Blob;
const stored = async () => (await journal()).getAll('entries', logRange('examples'));

beforeAll(async () => {
  await writeEntries('examples', examples);
  backup = (await writeBackup('2026-01-02T00:00:00Z', ignore)).blob;
});

afterEach(() => vi.restoreAllMocks());

test('a log that is longer than any string may be is restored whole', async () => {
  await (await journal()).clear('entries');
  const { text } = Blob.prototype;
  vi.spyOn(Blob.prototype, 'text').mockImplementation(function () {
    return this.size > LONGEST_TEXT ? Promise.reject(new RangeError('Invalid string length')) : text.call(this);
  });
  await stageBackup(backup, ignore);
  expect(await stored()).toEqual(examples);
});

test('if its last entry cannot be stored, none is', async () => {
  await (await journal()).clear('entries');
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (value, key) {
    if (value.id === examples.at(-1).id) throw new DOMException('Full', 'QuotaExceededError');
    return put.call(this, value, key);
  });
  await expect(stageBackup(backup, ignore)).rejects.toThrow('Full');
  expect(await stored()).toEqual([]);
});
