/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

export function mean(values: readonly number[]): number {
  return sumOf(values, (value) => value) / values.length;
}

/** `flatMap`, which is many times slower than this on short lists. */
export function branch<From, To>(items: readonly From[], next: (item: From) => To[]): To[] {
  if (items.length === 1) return next(items[0]!);
  const all: To[] = [];
  for (const item of items) for (const one of next(item)) all.push(one);
  return all;
}

/** How many of these ascending values are below `limit`. */
export function countBelow<Value extends number | string>(values: readonly Value[], limit: Value): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

const MOST_ARGUMENTS = 10_000;

/** `flat`, which is many times slower than this on long lists. */
export function joined<Item>(lists: readonly (readonly Item[])[]): Item[] {
  let all: Item[] = [];
  for (let at = 0; at < lists.length; at += MOST_ARGUMENTS) all = all.concat(...lists.slice(at, at + MOST_ARGUMENTS));
  return all;
}

/** Splits items into runs of about `limit` in weight. */
export function inRuns<Item>(
  items: readonly Item[],
  weigh: (item: Item) => number,
  limit: number,
  most = Infinity,
): Item[][] {
  const runs: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const weight = weigh(item);
    if (runs.length === 0 || weight > room || runs.at(-1)!.length >= most) {
      runs.push([]);
      room = limit;
    }
    runs.at(-1)!.push(item);
    room -= weight;
  }
  return runs;
}
