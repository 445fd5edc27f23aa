/** The browser's lasting storage: a database for each sort of thing that the page keeps. */
import { createStore, delMany, entries, get, promisifyRequest, type UseStore } from 'idb-keyval';
import { Store } from '../state/store.js';

/** Whether leaving the page now could lose something. */
export const keeping = new Store({ writesUnderWay: 0, refused: [] as readonly string[] });

/** Where the browser allows no storage, or has no room, nothing is found and `keeping` says so. */
export class Shelf<Value> {
  readonly #store: UseStore;

  /** What is `isPrecious` cannot be worked out again. */
  constructor(
    readonly name: string,
    readonly isPrecious = false,
  ) {
    // Opening can throw at once, where all else rejects.
    const store = createStore(`gridmoves-${name}`, name);
    this.#store = async (mode, use) => store(mode, use);
  }

  get(key: string): Promise<Value | undefined> {
    return get<Value>(key, this.#store).catch(() => undefined);
  }

  entries(): Promise<[string, Value][]> {
    return entries<string, Value>(this.#store).catch(() => []);
  }

  remove(keys: string[]): Promise<void> {
    return delMany(keys, this.#store).catch(() => undefined);
  }

  /** Whether it was kept. */
  async put(key: string, value: Value): Promise<boolean> {
    const count = (change: number): void =>
      keeping.set({ writesUnderWay: keeping.state.writesUnderWay + change * +this.isPrecious });
    count(1);
    const isKept = await this.#store('readwrite', (store) => {
      store.put(value, key);
      // Or it would wait for this page to hear back, which a page that is being closed never does.
      store.transaction.commit();
      return promisifyRequest(store.transaction);
    }).then(
      () => true,
      () => false,
    );
    count(-1);
    const others = keeping.state.refused.filter((name) => name !== this.name);
    if (this.isPrecious) keeping.set({ refused: isKept ? others : [...others, this.name] });
    return isKept;
  }
}

/** Entries that have a time, the latest first. */
export async function latestOn<Value extends { savedAt: number }>(
  shelf: Shelf<Value>,
): Promise<(Value & { key: string })[]> {
  const all = (await shelf.entries()).map(([key, value]) => ({ ...value, key }));
  return all.sort((a, b) => b.savedAt - a.savedAt);
}
