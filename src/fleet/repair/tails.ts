/** The end of a path, from some stay on. Its ticks are those of the whole path, so the first is not 0. */
import type { Space } from '../../space/space.js';
import { stateOnPath, type TimedPath } from '../../timed/path.js';

export interface Tail extends TimedPath {
  /** The place of its first cell in the whole path, and the state in which the mover came there. */
  readonly place: number;
  readonly state: number;
}

/** The tail that begins with the stay at `tick`, for a mover that set out with `facing`. */
export function tailOf(path: TimedPath, tick: number, space: Space, facing: number): Tail {
  let place = 0;
  for (let after = path.ticks.length; after - place > 1;) {
    const middle = (place + after) >> 1;
    if (path.ticks[middle] <= tick) place = middle;
    else after = middle;
  }
  const { cells, ticks, links } = tailFrom(path, place);
  return { cells, ticks, links, place, state: stateOnPath(path, place, space, facing) };
}

export function tailFrom(path: TimedPath, place: number): TimedPath {
  const cells: number[] = [];
  const ticks: number[] = [];
  for (let i = place; i < path.cells.length; i++) {
    cells.push(path.cells[i]);
    ticks.push(path.ticks[i]);
  }
  const links = linksOf(path, -place, 1, Infinity);
  return { cells, ticks, links: links.length > 0 ? new Map(links) : undefined };
}

/** The place of the last stay that two paths of one mover begin alike. Mostly it is near their ends. */
export function partingOf(one: TimedPath, other: TimedPath): number {
  const { cells, ticks, links } = one;
  const hasLinks = (links ?? other.links) !== undefined;
  const length = Math.min(cells.length, other.cells.length);
  let i = 1;
  for (; i < length && cells[i] === other.cells[i] && ticks[i] === other.ticks[i]; i++)
    if (hasLinks && links?.get(i) !== other.links?.get(i)) break;
  return i - 1;
}

/** The part of `path` that can meet anyone whom the same mover's `other` path does not. */
export function tailBeyond(path: TimedPath, other: TimedPath | undefined): TimedPath {
  return other ? tailFrom(path, partingOf(path, other)) : path;
}

/** The path up to `place`, and then `tail`, which begins on the same cell. */
export function withTail(path: TimedPath, place: number, tail: TimedPath): TimedPath {
  const join = (head: ArrayLike<number>, rest: ArrayLike<number>): number[] => {
    const all: number[] = [];
    for (let i = 0; i < place; i++) all.push(head[i]);
    for (let i = 0; i < rest.length; i++) all.push(rest[i]);
    return all;
  };
  const [cells, ticks] = [join(path.cells, tail.cells), join(path.ticks, tail.ticks)];
  const links = [...linksOf(path, 0, 0, place), ...linksOf(tail, place, 0, Infinity)];
  return links.length > 0 ? { cells, ticks, links: new Map(links) } : { cells, ticks };
}

/** A path's links with `shift` added to their places, if those then lie from `first` to `last`. */
function linksOf(
  { links }: TimedPath,
  shift: number,
  first: number,
  last: number,
): [number, number][] {
  if (!links) return [];
  const shifted = [...links].map(([place, facing]): [number, number] => [place + shift, facing]);
  return shifted.filter(([place]) => place >= first && place <= last);
}
