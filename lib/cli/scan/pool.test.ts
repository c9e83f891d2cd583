import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderOf } from '../testing/cli';
import type { Item } from './items';
import { scanInThreads } from './pool';
import { ScanThread } from './thread';

/** It speaks the worker's protocol, and does as each bundle's name says. */
const WORKER = `
import { parentPort } from 'node:worker_threads';
parentPort.on('message', async (bundles) => {
  for (const [{ path }] of bundles) {
    if (path === 'throws') throw new Error('Out of luck');
    if (path === 'exits') process.exit(7);
    if (path === 'slow') await new Promise((resolve) => setTimeout(resolve, 200));
    const item = path === 'heavy' ? { scanned: { path, text: 'x'.repeat(4 << 20), questions: [] } } : { skip: { path, message: 'read' } };
    parentPort.postMessage({ items: [item], bundleEnded: true });
  }
});`;

function scan(names: string[], size: number, take: (item: Item) => Promise<unknown>, onBundle?: () => void) {
  const script = join(folderOf({ 'worker.mjs': WORKER }), 'worker.mjs');
  const threads = [1, 2].map(() => new ScanThread(script, { replay: {}, output: 'none', failOn: [] }, 24));
  const bundles = names.map((path) => [{ path, location: path, size, modified: 0, named: true }]);
  return scanInThreads(threads, bundles, { take: async (item) => void (await take(item)), onBundle });
}

test('items keep their order, and a dead worker costs only the file that it was reading', async () => {
  const said: string[] = [];
  const names = ['slow', 'throws', 'a', 'b', 'c', 'exits', 'd', 'e', 'f'];
  await scan(names, 1 << 20, async (item) => 'skip' in item && said.push(`${item.skip.path}: ${item.skip.message}`));
  const deaths = { throws: 'Out of luck', exits: 'exit code 7' };
  expect(said).toEqual(
    names.map((name) => `${name}: ${deaths[name] ? `The worker reading it died: ${deaths[name]}` : 'read'}`),
  );
});

test('workers wait while output is held up behind a slow file', async () => {
  let [read, taken, mostAhead] = [0, 0, 0];
  const take = async () => (mostAhead = Math.max(mostAhead, read - taken++));
  await scan(['slow', ...Array(20).fill('heavy')], 8 << 20, take, () => read++);
  expect(taken).toBe(21);
  expect(mostAhead).toBeLessThanOrEqual(7);
});

test('huge files are read one after another', async () => {
  let read = 0;
  const readWhenTaken: number[] = [];
  await scan(
    ['slow', 'a', 'b'],
    1 << 30,
    async () => readWhenTaken.push(read),
    () => read++,
  );
  expect(readWhenTaken).toEqual([1, 2, 3]);
});

test("a huge file's worker has ended before its last item is taken", async () => {
  const terminate = vi.spyOn(Worker.prototype, 'terminate');
  onTestFinished(() => terminate.mockRestore());
  const endedWhenTaken: number[] = [];
  const ended = () => terminate.mock.settledResults.filter(({ type }) => type === 'fulfilled').length;
  await scan(['a', 'b', 'c'], 1 << 30, async () => endedWhenTaken.push(ended()));
  expect(endedWhenTaken).toEqual([1, 2, 3]);
});

test("the consumer's error ends the scan", async () => {
  await expect(scan(['a', 'b', 'c'], 8 << 20, () => Promise.reject(new Error('Disk full')))).rejects.toThrow(
    'Disk full',
  );
});
