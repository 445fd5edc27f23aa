/**
 * One call of a built-in can fill the memory with no loop or function of the solution's in between,
 * and no variable leads to a list while `map` or `from` is making it. These stand in for the calls
 * that make large lists, and do the same but for showing their work to the guard.
 */
import type { MemoryGuard } from './memory-guard.js';

type Make = (...values: unknown[]) => unknown;

export function guardBuiltIns(guard: MemoryGuard): void {
  const { from, prototype } = Array;
  const { fill, map } = prototype;
  const watched = (make: unknown): unknown => {
    if (typeof make !== 'function') return make;
    const watch = guard.watchList();
    return function (this: unknown, ...values: unknown[]) {
      const item = (make as Make).apply(this, values);
      if (typeof item === 'object' && item !== null) watch(item);
      return item;
    };
  };
  Object.assign(prototype, {
    fill(this: unknown[], ...values: unknown[]) {
      if (values.length < 2) guard.expect(this.length);
      return Reflect.apply(fill, this, values);
    },
    map(this: unknown[], make: unknown, self?: unknown) {
      return Reflect.apply(map, this, [watched(make), self]);
    },
  });
  Object.assign(Array, {
    from(this: unknown, items?: { length?: unknown }, make?: unknown, self?: unknown) {
      guard.expect(items?.length);
      return Reflect.apply(from, this, [items, watched(make), self]);
    },
  });
}
