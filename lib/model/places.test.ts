import { expect, test } from 'vitest';
import { itemsIn, placesIn } from './places';

function watched(ids: string[]) {
  const reads = { count: 0 };
  const list = ids.map((id) => ({
    get id() {
      reads.count++;
      return id;
    },
  }));
  return { list, reads };
}

test('gives the place of each id, and -1 for one that the list lacks', () => {
  const { list } = watched(['a', 'b', 'c']);
  expect(['c', 'x', 'a'].map(placesIn(list, ['c', 'x', 'a']))).toEqual([2, -1, 0]);
  expect(['b', 'x'].map(itemsIn(list, ['b', 'x']))).toEqual([list[1], undefined]);
});

test('reads no further than it must, and looks for no id twice', () => {
  const { list, reads } = watched(['a', 'b', 'c', 'd']);
  placesIn(list, ['b']);
  expect(reads.count).toBe(2);
  placesIn(list, ['b', 'x']);
  expect(reads.count).toBe(6);
  expect(placesIn(list, ['x', 'b'])('b')).toBe(1);
  expect(reads.count).toBe(6);
});

test('what one list holds says nothing of another', () => {
  expect(placesIn([{ id: 'a' }], ['b'])('b')).toBe(-1);
  expect(placesIn([{ id: 'a' }, { id: 'b' }], ['b'])('b')).toBe(1);
});
