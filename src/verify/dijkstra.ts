import { Heap } from './heap.js';

export type Offer = (state: number, value: number) => void;

/**
 * Dijkstra's search: the least value of each state, exact up to `limit` and otherwise above it.
 * `successorsOf` is called once, and gives the function that offers what follows a state.
 */
export function leastValues(
  count: number,
  sources: Iterable<number>,
  { first, limit }: { first: number; limit: number },
  successorsOf: (offer: Offer, best: Float64Array) => (state: number) => void,
): Float64Array {
  const best = new Float64Array(count).fill(Infinity);
  const heap = new Heap();
  const offer: Offer = (state, value) => {
    if (value < best[state]) heap.push((best[state] = value), state);
  };
  const expand = successorsOf(offer, best);
  for (const source of sources) offer(source, first);
  for (let value = heap.leastKey; value <= limit && value < Infinity; value = heap.leastKey) {
    const state = heap.pop();
    if (value === best[state]) expand(state);
  }
  return best;
}
