/** Dijkstra's route as orders that a person could follow, with the stepping back and forth put in. */
import { counted, directionOf, pair } from '../../model/text.js';
import type { Visit } from '../../textbook/index.js';
import { Excerpt } from './excerpt.js';

export const ARROWS = { up: '↑', down: '↓', left: '←', right: '→' } as const;

function ticks(first: number, last: number): string {
  if (first === last) return `Tick ${first}`;
  return `Ticks ${first} ${last === first + 1 ? 'and' : 'to'} ${last}`;
}

export function describeRoute(route: readonly Visit[], grid: number[][]): string[] {
  // From the start there is no cell to step back to, so it uses the neighbour that is open.
  const firstExit = grid[0][1] <= 1 ? { x: 1, y: 0 } : { x: 0, y: 1 };
  const directionInto = (i: number): string => directionOf(route[i - 1].cell, route[i].cell);
  const legs = new Excerpt<string>();
  for (let first = 1, last = 1; first < route.length; first = ++last) {
    const [here, next] = [route[first - 1], route[first]];
    const idle = next.tick - here.tick - 1;
    if (idle > 0) {
      const other = first === 1 ? firstExit : route[first - 2].cell;
      const times = idle === 2 ? '' : `, ${counted(idle / 2, 'time')}`;
      const cause = `${pair(next.cell)} opens at ${grid[next.cell.y][next.cell.x]}`;
      legs.add(
        `${ticks(here.tick + 1, next.tick - 1)}: step to ${pair(other)} and back${times}, since ${cause}.`,
      );
    }
    const direction = directionInto(first);
    while (route[last + 1]?.tick === route[last].tick + 1 && directionInto(last + 1) === direction)
      last++;
    legs.add(
      `${ticks(next.tick, route[last].tick)}: go ${direction} to ${pair(route[last].cell)}.`,
    );
  }
  return legs.lines('leg', (leg) => leg);
}
