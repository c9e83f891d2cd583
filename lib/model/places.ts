const found = new WeakMap<object, Map<string, number>>();

/**
 * Gives the places of these ids in a list that never changes, with -1 for one that is not there. Ask the result for
 * no other id: an index of a long list costs many times as much as a pass through it, so only these are looked up.
 */
export function placesIn(list: readonly { id: string }[], ids: Iterable<string>): (id: string) => number {
  const places = found.get(list) ?? new Map<string, number>();
  found.set(list, places);
  const wanted = new Set<string>();
  for (const id of ids) if (!places.has(id)) wanted.add(id);
  for (let at = 0; at < list.length && wanted.size > 0; at++) {
    const { id } = list[at]!;
    if (wanted.delete(id)) places.set(id, at);
  }
  for (const id of wanted) places.set(id, -1);
  return (id) => places.get(id) ?? -1;
}

/** As `placesIn`, for the items themselves. */
export function itemsIn<Item extends { id: string }>(
  list: readonly Item[],
  ids: Iterable<string>,
): (id: string) => Item | undefined {
  const placeOf = placesIn(list, ids);
  return (id) => list[placeOf(id)];
}
