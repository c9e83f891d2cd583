import { expect, test } from 'vitest';
import { openValues } from './values';

async function* chunks(...texts) {
  for (const text of texts) yield new TextEncoder().encode(text);
}

async function readAll(cursor) {
  const values = [];
  while (await cursor.fill()) for (let item = cursor.next(); item; item = cursor.next()) values.push(item.value);
  await cursor.close();
  return values;
}

test('a short file shows nothing of the longer one that was read before it', async () => {
  await readAll(openValues(chunks('{"old":1}\n'.repeat(500))));
  expect(await readAll(openValues(chunks('{"new":1}\n{"ne', 'w":2}')))).toEqual([{ new: 1 }, { new: 2 }]);
});

test('files that are open together never share a buffer, even after a cursor is closed twice', async () => {
  const earlier = openValues(chunks('{"old":1}\n'));
  await readAll(earlier);
  await earlier.close();
  const [first, second] = [openValues(chunks('{"a":1}\n')), openValues(chunks('{"b":2}\n'))];
  await first.fill();
  await second.fill();
  expect([first.next()?.value, second.next()?.value, earlier.next()]).toEqual([{ a: 1 }, { b: 2 }, undefined]);
});
