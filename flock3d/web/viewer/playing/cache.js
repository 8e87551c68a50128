// A cache that drops its least recently used entry. A `Map` keeps its keys in the order of insertion.

/**
 * @template Value
 * @param {Map<number, Value>} cache @param {number} size @param {number} key @param {() => Value} make
 */
export function cached(cache, size, key, make) {
  const value = cache.get(key) ?? make();
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > size) cache.delete(cache.keys().next().value ?? key);
  return value;
}
