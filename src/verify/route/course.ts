import type { CheckedRoute } from '../../model/kinds/route.js';
import { Floor, isSearchable } from '../floor.js';
import { type Window, windowsOf } from '../time/windows.js';
import { TurningFloor } from '../turning-floor.js';

/** A route as the searches see it: if turns take time, every cell here is a `TurningFloor`'s. */
export interface Course extends Pick<
  CheckedRoute,
  'start' | 'goals' | 'startTime' | 'wait' | 'stay'
> {
  readonly floor: Floor;
  readonly windows: () => Window[];
}

export function isCourseSearchable({ grid, turnTicks }: CheckedRoute): boolean {
  return isSearchable(grid.terrain.walls.length * (turnTicks > 0 ? 4 : 1));
}

export function courseOf(route: CheckedRoute): Course {
  const { grid, turnTicks } = route;
  if (turnTicks === 0)
    return { ...route, floor: new Floor(grid, route.diagonals), windows: () => windowsOf(grid) };
  const floor = new TurningFloor(grid, turnTicks);
  const onEachCopy = (window: Window): Window[] =>
    floor.copiesOf(0).map((top) => ({ ...window, from: top + window.from, to: top + window.to }));
  return {
    ...route,
    floor,
    start: floor.copiesOf(route.start)[route.facing],
    goals: Int32Array.from([...route.goals].flatMap((goal) => floor.copiesOf(goal))),
    windows: () => windowsOf(grid).flatMap(onEachCopy),
  };
}
