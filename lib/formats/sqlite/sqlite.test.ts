// fixtures/sqlite/make.sh says what each database holds.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rangesOf } from '../input';
import { Unreadable } from '../limits';
import { input } from '../testing/bytes';
import { tablesIn } from '.';
import { inBlocks } from './blocks';

const bytesOf = (name) => readFileSync(`fixtures/sqlite/${name}`);
const ranges = (bytes) => rangesOf(input('', bytes));

async function contentsOf(database, log?) {
  const contents = {};
  for (const [name, table] of await tablesIn(await ranges(database), log && (await ranges(log)), () => {}))
    contents[name] = (await table.rows(table.columns)).map(({ cell: _, ...row }) => row);
  return contents;
}

const ROWS = await contentsOf(bytesOf('rows.db'));

it('lists tables and no views, and every row of a deep tree in order', () => {
  expect(Object.keys(ROWS)).toEqual(['counted', 'spilled', 'odd names', 'numbers']);
  const kept = Array.from({ length: 150 }, (_, at) => at + 1).filter((n) => n % 10 > 0);
  expect(ROWS.counted).toEqual(kept.map((n) => ({ n, word: 'x'.repeat(200) })));
});

it('reads rows that spill over other pages', () => {
  expect(ROWS.spilled).toHaveLength(34);
  for (const { text, size } of ROWS.spilled) expect(text).toBe('0123456'.repeat(400).slice(0, size));
});

it('finds columns among comments, quotes and constraints, and one that was added', () => {
  expect(ROWS['odd names']).toEqual([
    { plain: 'old', 'with space': 1.5, check: undefined, added: undefined },
    { plain: 'naïve 😀', 'with space': 0, check: 'bytes', added: 1 },
  ]);
});

it('reads numbers of every size, and UTF-16', async () => {
  expect(ROWS.numbers.map(({ n }) => n)).toEqual([-1, 127, -32768, 8388607, -(2 ** 31), 1798896593000, 2 ** 53 - 1]);
  expect(await contentsOf(bytesOf('utf-16.db'))).toEqual({ notes: [{ note: 'naïve 😀' }] });
});

it('takes what the log has committed, as far as the log is whole', async () => {
  const notesWith = async (log?) => (await contentsOf(bytesOf('logged.db'), log)).notes.map(({ note }) => note);
  const all = ['moved to the database', 'first in the log', 'second in the log'];
  const log = bytesOf('logged.db-wal');
  const second = log.indexOf('second');
  expect(await notesWith(log)).toEqual(all);
  expect(await notesWith(log.subarray(0, second))).toEqual(all.slice(0, 2));
  expect(await notesWith(Buffer.from(log).fill('S', second, second + 1))).toEqual(all.slice(0, 2));
  for (const none of [undefined, Buffer.alloc(0), Buffer.alloc(5000)])
    expect(await notesWith(none)).toEqual(all.slice(0, 1));
});

it('reads across the edge of a block', async () => {
  const bytes = Buffer.from(Array.from({ length: 500_000 }, (_, at) => at % 251));
  const { read } = inBlocks(await ranges(bytes));
  for (const at of [0, 131_000, 131_072, 262_100, 393_200, 499_950])
    expect(Buffer.from(await read(at, 100))).toEqual(bytes.subarray(at, at + 100));
});

it('refuses a database that is cut off, or whose tree leads back to itself', async () => {
  const bytes = bytesOf('rows.db');
  for (const length of [50, 700, bytes.length - 1])
    await expect(contentsOf(bytes.subarray(0, length))).rejects.toThrow('damaged or cut off');
  // The second page is the root of the first table, and this is its last branch.
  bytes.writeUInt32BE(2, 512 + 8);
  await expect(contentsOf(bytes)).rejects.toThrow('damaged or cut off');
});

it('refuses a table whose pages list the same row over and over', async () => {
  const [size, leaves, rows] = [65536, 20, 30_000];
  const bytes = Buffer.alloc(size * (leaves + 1));
  bytes.writeUInt16BE(1, 16);
  bytes.set([5, 0, 0, 0, leaves - 1, 0, 0, 0, 0, 0, 0, leaves + 1], 100);
  for (let leaf = 1; leaf <= leaves; leaf++) {
    bytes.writeUInt16BE(1000 + 4 * leaf, 110 + 2 * leaf);
    bytes.writeUInt32BE(leaf + 1, 1000 + 4 * leaf);
    const page = bytes.subarray(leaf * size, (leaf + 1) * size).fill(0xf0, 8, 8 + 2 * rows);
    page.set([13, 0, 0, rows >> 8, rows & 255]);
    page.set([1, 1, 1], 0xf0f0);
  }
  await expect(contentsOf(bytes)).rejects.toThrow('past the limit of 500,000 rows');
});

it('gives rows or a clear error, whichever bytes are changed', async () => {
  const whole = bytesOf('rows.db');
  // A page's header and its list of rows come first.
  const change = fc.tuple(fc.nat(whole.length / 512 - 1), fc.oneof(fc.nat(15), fc.nat(511)), fc.nat(255));
  const property = fc.asyncProperty(fc.array(fc.noBias(change), { minLength: 1, maxLength: 6 }), async (changes) => {
    const bytes = Buffer.from(whole);
    for (const [page, at, byte] of changes) bytes[page * 512 + at] = byte;
    await contentsOf(bytes).catch((error) => expect(error).toBeInstanceOf(Unreadable));
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
});
