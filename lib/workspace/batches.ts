import { inRuns } from '../model/lists';

/** A batch is one job and one transaction. */
const MOST_ITEMS = 32;

/** As `inRuns`, for workers. The first item stands alone, so that something shows at once. */
export function inBatches<Item>(items: readonly Item[], weigh: (item: Item) => number, limit: number): Item[][] {
  return items.length ? [items.slice(0, 1), ...inRuns(items.slice(1), weigh, limit, MOST_ITEMS)] : [];
}
