/** The long spans of time in which rules do nothing but repeat. */
import { allRules, type GridData, type Terrain } from '../../model/grid/data.js';
import { Spans } from './spans.js';

function openingTicks({ opensAt = new Int32Array(0) }: Terrain): Int32Array | Float64Array {
  return opensAt
    .slice()
    .sort()
    .filter((tick, i, all) => tick !== all[i - 1]);
}

/** The ticks, from `startTime` on, around which something changes for good, in order. */
export function changeTicks({ terrain, rules }: GridData, startTime: number): Float64Array {
  const ticks = [startTime, ...terrain.tables.get(openingTicks, terrain)];
  const { closures, obstacles } = allRules(rules);
  for (const { from, until, every } of closures) ticks.push(from, every > 0 ? from : until);
  for (const { path, startTime: appears } of obstacles) {
    for (let i = 0; i < path.length + 64; i += 64) ticks.push(appears + i);
  }
  return Float64Array.from(ticks.filter((tick) => tick >= startTime && tick < Infinity)).sort();
}

/** The middles of the gaps between changes, leaving `margin` ticks at each end. */
export function quietSpans(changes: Float64Array, margin: number): Spans {
  const spans: [number, number][] = [];
  for (let i = 1; i < changes.length; i++) {
    const isLong = changes[i] - changes[i - 1] > 4 * margin;
    if (isLong) spans.push([changes[i - 1] + margin, changes[i] - margin]);
  }
  return new Spans(spans);
}
