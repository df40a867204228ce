/** `compute`, run once for each object that it is given, for as long as that object lives. */
export function cached<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** A cache that forgets what has gone longest without use. */
export class RecentlyUsed<Key, Result> {
  private readonly results = new Map<Key, Result>();
  private readonly capacity: number;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get(key: Key, compute: () => Result): Result {
    const { results } = this;
    const result = results.get(key) ?? compute();
    results.delete(key);
    results.set(key, result);
    if (results.size > this.capacity) results.delete(results.keys().next().value as Key);
    return result;
  }
}
