/** A mover's path as the track that users get. */
import { cellAt } from '../model/grid/data.js';
import { DX, DY } from '../model/grid/directions.js';
import { TrackBuilder } from '../model/plan/track-builder.js';
import type { Track } from '../model/plan/track-types.js';
import { linkTicks } from '../space/hops.js';
import { LINK } from '../space/space.js';
import { type TimedPath, wayInto } from '../timed/path.js';
import type { Instance } from './instance.js';

/** On each cell the mover turns, then waits, and then takes its step. */
export function trackOf(instance: Instance, mover: number, path: TimedPath): Track {
  const { graph, space, turnTicks, paces } = instance;
  const { cells, ticks, links } = path;
  const { width } = graph;
  let facing = instance.facings[mover];
  const builder = new TrackBuilder(cellAt(cells[0], width), 0, turnTicks > 0 ? facing : undefined);
  for (let i = 1; i < cells.length; i++) {
    const way = wayInto(path, i, graph);
    let stay = ticks[i] - ticks[i - 1];
    for (const wanted = links?.get(i) ?? way >> 1; turnTicks > 0 && facing !== wanted;) {
      facing = (facing + (((wanted - facing) & 3) === 3 ? 3 : 1)) & 3;
      builder.turn(facing, turnTicks);
      stay -= turnTicks;
    }
    const step =
      way === LINK
        ? linkTicks(graph, cells[i - 1], cells[i])
        : space.moveTicks(cells[i], paces[mover]);
    builder.wait(stay - step);
    if (way === LINK) builder.link(cellAt(cells[i - 1], width), cellAt(cells[i], width), step);
    else {
      const first = i;
      if (instance.isUniform) i = endOfRun(path, i, width);
      builder.move(DX[way], DY[way], i - first + 1, step);
    }
  }
  return builder.track;
}

/** The last place up to which a path goes on as it came to `place`, a cell a tick. */
function endOfRun({ cells, ticks }: TimedPath, place: number, width: number): number {
  const offset = cells[place] - cells[place - 1];
  // On a narrower grid one offset can be two directions.
  const last = width > 2 ? cells.length - 1 : place;
  while (
    place < last &&
    cells[place + 1] - cells[place] === offset &&
    ticks[place + 1] === ticks[place] + 1
  )
    place++;
  return place;
}
