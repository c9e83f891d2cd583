import 'fake-indexeddb/auto';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { awkwardDesk } from '../../datasets/testing/desk';
import { journal, logRange } from '../storage/journal';
import { storeSet } from './store-set';

let set;
beforeAll(async () => {
  set = await awkwardDesk().export();
});

afterEach(async () => {
  vi.restoreAllMocks();
  await (await journal()).clear('entries');
});

const countOf = async (log) => (await journal()).count('entries', logRange(log));
const counts = () => Promise.all(['examples', 'labels', 'queues'].map(countOf));

async function store(examples = [], labels = []) {
  const known = { examples: new Set(examples), labels: new Set(labels), queues: new Set() };
  const shown = [];
  const take = (some) => void shown.push(...some.map(({ id }) => id));
  return { ...(await storeSet({ path: 'set.jsonl', blob: set.blob }, known, () => {}, take)), shown };
}

test('a set is stored with its labels and its queue, without what is known', async () => {
  const [first, second, ...rest] = set.examples;
  const { read, labels, shown } = await store([first.id], [first.labels[0].id, second.labels[0].id]);
  expect([read, labels]).toEqual([5, 3]);
  expect(shown.sort()).toEqual([second, ...rest].map(({ id }) => id).sort());
  expect(await counts()).toEqual([4, 3, 1]);
});

test.each(['examples', 'labels', 'queues'])('if its %s cannot be stored, nothing is', async (log) => {
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (value, key) {
    if (key[0] === log) throw new DOMException('Full', 'QuotaExceededError');
    return put.call(this, value, key);
  });
  await expect(store()).rejects.toThrow('It was not saved');
  expect(await counts()).toEqual([0, 0, 0]);
});
