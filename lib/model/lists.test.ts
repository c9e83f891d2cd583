import { expect, test } from 'vitest';
import { joined } from './lists';

test('more lists are joined than one call could take as arguments', () => {
  const lists = Array.from({ length: 300_000 }, (_, at) => (at % 3 ? [at] : []));
  expect(joined(lists).join()).toBe(lists.flat().join());
});
