/** The best plans of the last few fleets that were searched, by their fingerprints. */
import type { FleetResult } from 'gridmoves';
import type { Bounds } from '../jobs/messages.js';
import { latestOn, Shelf } from './shelf.js';

const MOST_SEARCHES = 20;

export interface Search {
  readonly result: Extract<FleetResult, { tracks: unknown }>;
  /** Spent on it in all. */
  readonly milliseconds: number;
  readonly history: readonly Bounds[];
}

const searches = new Shelf<Search>('searches');
/** Apart, so that finding the oldest does not read every plan. */
const times = new Shelf<{ savedAt: number }>('search-times');

export function recallSearch(fingerprint: string): Promise<Search | undefined> {
  return searches.get(fingerprint);
}

export async function keepSearch(fingerprint: string, search: Search): Promise<void> {
  await Promise.all([
    searches.put(fingerprint, search),
    times.put(fingerprint, { savedAt: Date.now() }),
  ]);
  const old = (await latestOn(times)).slice(MOST_SEARCHES).map(({ key }) => key);
  if (old.length > 0) await Promise.all([searches.remove(old), times.remove(old)]);
}
