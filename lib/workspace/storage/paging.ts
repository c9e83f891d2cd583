import type { DBSchema, IDBPDatabase, StoreKey, StoreNames, StoreValue } from 'idb';

export interface Page<Key, Value> {
  keys: Key[];
  values: Value[];
}

/** Storage hands over all that one request finds in one task, so the page asks for `size` records at a time. */
export async function* readInPages<Schema extends DBSchema, Name extends StoreNames<Schema>>(
  database: IDBPDatabase<Schema>,
  name: Name,
  size: number,
  within?: IDBKeyRange,
): AsyncIterable<Page<StoreKey<Schema, Name>, StoreValue<Schema, Name>>> {
  for (let range = within; ;) {
    const { store } = database.transaction(name);
    const [keys, values] = await Promise.all([store.getAllKeys(range, size), store.getAll(range, size)]);
    if (values.length) yield { keys, values };
    if (values.length < size || (within && indexedDB.cmp(keys.at(-1), within.upper) === 0)) return;
    range = within ? IDBKeyRange.bound(keys.at(-1), within.upper, true) : IDBKeyRange.lowerBound(keys.at(-1), true);
  }
}
