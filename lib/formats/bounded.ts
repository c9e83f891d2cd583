const MOST_REMEMBERED = 512;

/** Sets a key and forgets the oldest, so that calls which never get an answer cannot pile up in a huge file. */
export function remember<Value>(
  map: Map<string, Value>,
  key: string,
  value: Value,
  most: number = MOST_REMEMBERED,
): void {
  if (map.set(key, value).size > most) map.delete(map.keys().next().value!);
}
