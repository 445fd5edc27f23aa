import { type Graph, graphOf } from '../space/graph.js';
import { regionsOf } from '../space/regions.js';
import { cellAt } from '../model/grid/data.js';
import type { CheckedFormation } from '../model/kinds/formation.js';
import { impossible } from '../model/plan/outcomes.js';
import type { Impossible } from '../model/result-types.js';
import { counted, describeCell } from '../model/text.js';
import { type Network, networkOf } from './moves/network.js';

/**
 * A formation in which every source must get a sink of its own. A plan played backwards is a plan
 * too, so where pieces outnumber targets the two trade places, and no search needs both cases.
 */
export interface Task {
  readonly graph: Graph;
  readonly network: Network;
  readonly sources: Int32Array;
  /** At least as many as there are sources. */
  readonly sinks: Int32Array;
  /** True when the sources are the targets. */
  readonly isReversed: boolean;
}

export function taskOf({ grid, pieces, targets }: CheckedFormation): Task {
  const isReversed = pieces.length > targets.length;
  const [sources, sinks] = isReversed ? [targets, pieces] : [pieces, targets];
  const graph = graphOf(grid, 'never');
  return { graph, network: graph.tables.get(networkOf, graph), sources, sinks, isReversed };
}

/** Pieces are interchangeable, so there is a plan unless some region is short of sinks. */
export function findShortage(task: Task): Impossible<'formation'> | undefined {
  const regions = regionsOf(task.graph);
  const counts = new Map<number, { sources: number; sinks: number }>();
  for (const source of task.sources) {
    const count = counts.get(regions[source]);
    if (count) count.sources++;
    else counts.set(regions[source], { sources: 1, sinks: 0 });
  }
  for (const sink of task.sinks) {
    const count = counts.get(regions[sink]);
    if (count) count.sinks++;
  }
  const short = [...counts].filter(([, count]) => count.sources > count.sinks);
  if (short.length === 0) return undefined;

  const [region, { sources, sinks }] = short[0];
  const [pieces, targets] = task.isReversed ? [sinks, sources] : [sources, sinks];
  const [noun, need] = task.isReversed
    ? ['target', 'every target needs a piece']
    : ['piece', 'every piece needs a target'];
  const index = task.sources.findIndex((source) => regions[source] === region);
  const place = describeCell(cellAt(task.sources[index], task.network.width));
  const others =
    short.length > 1
      ? ` ${counted(short.length - 1, 'more region falls', 'more regions fall')} short too.`
      : '';
  return impossible(
    'formation',
    'walled-off',
    `The region around the ${noun} at ${place} is walled off with ${counted(pieces, 'piece')} and ${counted(targets, 'target')}, but ${need}.${others}`,
  );
}
