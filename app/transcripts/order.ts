export interface Sort {
  id: string;
  desc: boolean;
}

type Compare = (a: number, b: number) => number;

/** More rows than a screen holds. */
const TOP = 64;

/** The first few positions in order, found in one pass. */
function topOf(count: number, compare: Compare): number[] {
  const top: number[] = [];
  for (let at = 0; at < count; at++) {
    if (top.length === TOP && compare(at, top[TOP - 1]!) >= 0) continue;
    const place = top.findIndex((other) => compare(at, other) < 0);
    top.splice(place < 0 ? top.length : place, 0, at);
    if (top.length > TOP) top.pop();
  }
  return top;
}

/**
 * Gives any stretch of the rows in order. Rows with equal keys keep their order in either direction. Sorting thousands
 * takes most of a frame, so it waits until rows below the top are asked for.
 */
export function inOrder<Row>(
  rows: readonly Row[],
  keyOf: (row: Row) => string | number,
  desc: boolean,
): (from: number, to: number) => Row[] {
  const keys = rows.map(keyOf);
  const sign = desc ? -1 : 1;
  const compare: Compare = (a, b) => (keys[a]! > keys[b]! ? sign : keys[a]! < keys[b]! ? -sign : 0);
  let order: number[] = [];
  return (from, to) => {
    if (order.length < Math.min(to, rows.length))
      order = to <= TOP ? topOf(rows.length, compare) : keys.map((_, at) => at).sort(compare);
    return order.slice(from, to).map((at) => rows[at]!);
  };
}
