// A `Map` as a cache. It keeps its keys in the order of insertion, so the least recently used comes first.

/**
 * @template Key, Value
 * @param {Map<Key, Value>} cache
 * @param {Key} key
 * @param {() => Value} make
 * @param {number} maxSize beyond which the least recently used is dropped
 */
export function cached(cache, key, make, maxSize = Infinity) {
  const value = cache.get(key) ?? make();
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > maxSize) cache.delete(cache.keys().next().value ?? key);
  return value;
}
