/** A batch is one job and one transaction. */
const MOST_ITEMS = 32;

type Weigh<Item> = (item: Item) => number;

/** Splits items into runs of about `limit` in weight. */
export function inRuns<Item>(items: readonly Item[], weigh: Weigh<Item>, limit: number, most = Infinity): Item[][] {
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

/** As `inRuns`, for workers. The first item stands alone, so that something shows at once. */
export function inBatches<Item>(items: readonly Item[], weigh: Weigh<Item>, limit: number): Item[][] {
  return items.length ? [items.slice(0, 1), ...inRuns(items.slice(1), weigh, limit, MOST_ITEMS)] : [];
}
