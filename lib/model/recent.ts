/** A cache of the `most` values that were asked for last. `make` is called for a key that it does not hold. */
export function recentValues<Key, Value>(most: number, make: (key: Key) => Value): (key: Key) => Value {
  const recent = new Map<Key, Value>();
  return (key) => {
    const value = recent.get(key) ?? make(key);
    recent.delete(key);
    recent.set(key, value);
    if (recent.size > most) recent.delete(recent.keys().next().value!);
    return value;
  };
}
