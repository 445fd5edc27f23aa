/** Work that is done once for each grid and freed with it. */

/** Builds a value on first use for each key, and keeps it for as long as the key lives. */
export function cachedBy<Key extends object, Value>(
  build: (key: Key) => Value,
): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, build(key));
    return values.get(key) as Value;
  };
}

/**
 * Lends scratch space to one search at a time. A search that starts inside another's progress
 * callback gets its own, and space that a search threw out of is never used again.
 */
export function lentBy<Key extends object, Scratch>(
  build: (key: Key) => Scratch,
): <Outcome>(key: Key, use: (scratch: Scratch) => Outcome) => Outcome {
  const idle = new WeakMap<Key, { scratch: Scratch | undefined }>();
  return (key, use) => {
    let shelf = idle.get(key);
    if (!shelf) idle.set(key, (shelf = { scratch: undefined }));
    const scratch = shelf.scratch ?? build(key);
    shelf.scratch = undefined;
    const outcome = use(scratch);
    shelf.scratch = scratch;
    return outcome;
  };
}
