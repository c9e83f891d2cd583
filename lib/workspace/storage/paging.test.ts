import 'fake-indexeddb/auto';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { readInPages } from './paging';

test.each([
  [2, undefined, ['ab', 'cd', 'e']],
  [5, undefined, ['abcde']],
  [2, IDBKeyRange.bound('b', 'dd'), ['bc', 'd']],
  [3, IDBKeyRange.bound('b', 'd'), ['bcd']],
  [2, IDBKeyRange.bound('x', 'z'), []],
])('pages of %i hold each record of a range once', async (size, range, expected) => {
  const database = await openDB('pages', 1, { upgrade: (fresh) => fresh.createObjectStore('letters') });
  for (const letter of 'abcde') await database.put('letters', letter.toUpperCase(), letter);
  const pages = [];
  for await (const { keys, values } of readInPages(database, 'letters', size, range)) {
    expect(values).toEqual(keys.map((key) => key.toUpperCase()));
    pages.push(keys.join(''));
  }
  expect(pages).toEqual(expected);
});
