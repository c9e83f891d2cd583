import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { gather } from '../../formats/input';
import { withSnapshots } from './snapshots';

afterEach(() => void vi.restoreAllMocks());

const pathed = (blobs) => blobs.map((blob, at) => ({ path: `${at}.jsonl`, blob }));
const filesOf = (texts) => pathed(texts.map((text) => new Blob([text])));

/** For each file, the text that is replayed and the text that would be stored; or the name of its error. */
async function taken(files, together = files) {
  const blobs = [];
  await withSnapshots(together, async (snapshotOf) => {
    for (const file of files) {
      const both = async ({ input, copy }) => [await gather(input.chunks()), await copy()];
      blobs.push(await snapshotOf(file).then(both, (error) => error.name));
    }
  });
  return Promise.all(blobs.map((pair) => (pair.map ? Promise.all(pair.map((blob) => blob.text())) : pair)));
}

const twice = (text) => [text, text];

test('each file keeps exactly its own bytes, whatever its neighbours', async () => {
  const property = fc.asyncProperty(fc.array(fc.string({ unit: 'grapheme' }), { maxLength: 6 }), async (texts) => {
    expect(await taken(filesOf(texts))).toEqual(texts.map(twice));
  });
  await fc.assert(property, { seed: 5, numRuns: 50 });
});

test('small files cost one read between them', async () => {
  const read = vi.spyOn(Blob.prototype, 'arrayBuffer');
  const files = filesOf(['one', 'two', 'three']);
  await withSnapshots(files, async (snapshotOf) => void (await Promise.all(files.map(snapshotOf))));
  expect(read).toHaveBeenCalledTimes(1);
});

test.each([
  ['a large file among small ones', [10, 4_000_001, 300_000]],
  ['more small files than are held at once', [4e6, 4e6, 4e6, 4e6, 1]],
])('%s', async (_, sizes) => {
  const texts = sizes.map((size, at) => String(at).repeat(size));
  const pairs = await taken(filesOf(texts));
  expect(pairs.map((pair, at) => pair.map((text) => text === texts[at]))).toEqual(sizes.map(() => [true, true]));
});

test('a file that was not named ahead is read alone', async () => {
  const files = filesOf(['one', 'two', 'three']);
  expect(await taken(files, [files[0], files[2]])).toEqual(['one', 'two', 'three'].map(twice));
});

test('a file that changed on disk costs only itself', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'snapshots-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'run.jsonl');
  writeFileSync(path, 'two');
  const files = pathed([new Blob(['one']), await openAsBlob(path), new Blob(['three'])]);
  writeFileSync(path, 'two, and more');
  expect(await taken(files)).toEqual([twice('one'), 'NotReadableError', twice('three')]);
});

test.each([1, 9])('a file whose size was given as %i, but is 3, shifts none of its neighbours', async (size) => {
  const files = filesOf(['one', 'two', 'three']);
  Object.defineProperty(files[1].blob, 'size', { value: size });
  expect(await taken(files)).toEqual(['one', 'two', 'three'].map(twice));
});

test('no copy is a slice of another blob, which WebKit would store whole', async () => {
  const slice = vi.spyOn(Blob.prototype, 'slice');
  expect(await taken(filesOf(['one', 'two']))).toEqual(['one', 'two'].map(twice));
  expect(slice).not.toHaveBeenCalled();
});
