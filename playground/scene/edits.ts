/** Each edit returns a new scene, or the same one when it changes nothing or is not allowed. */
import type { Cell, Closure, Kind, Obstacle } from 'gridmoves';
import {
  BLANK,
  blankLayer,
  findCell,
  indexOf,
  isWall,
  type Layer,
  LAYERS,
  sameCell,
  type Scene,
  uses,
} from './scene.js';
import { settle } from './settle.js';

export type TokenPart = 'start' | 'goals' | 'pieces' | 'targets';

/** Something that can be dragged. */
export interface Token {
  readonly part: TokenPart;
  readonly index: number;
}

/** From the top of the drawing down, which is the order in which a press finds them. */
const TOKEN_PARTS: readonly TokenPart[] = ['start', 'pieces', 'goals', 'targets'];

export function cellsOf(scene: Scene, part: TokenPart): readonly Cell[] {
  if (!uses(scene, part)) return [];
  return part === 'start' ? [scene.start] : scene[part];
}

export function tokensAt(scene: Scene, cell: Cell): Token[] {
  return TOKEN_PARTS.map((part) => ({ part, index: findCell(cellsOf(scene, part), cell) })).filter(
    ({ index }) => index >= 0,
  );
}

function hasRoom(scene: Scene, part: TokenPart, cell: Cell): boolean {
  return !isWall(scene, cell) && findCell(cellsOf(scene, part), cell) < 0;
}

export function moveToken(scene: Scene, { part, index }: Token, to: Cell): Scene {
  if (!hasRoom(scene, part, to)) return scene;
  return { ...scene, [part]: part === 'start' ? to : scene[part].with(index, to) };
}

export function addToken(scene: Scene, part: TokenPart, cell: Cell): Scene {
  if (!hasRoom(scene, part, cell)) return scene;
  return { ...scene, [part]: part === 'start' ? cell : [...scene[part], cell] };
}

/** The start and the last goal stay, as there would be no problem without them. */
export function removeToken(scene: Scene, part: TokenPart, cell: Cell): Scene {
  if (part === 'start' || findCell(cellsOf(scene, part), cell) < 0) return scene;
  const kept = scene[part].filter((other) => !sameCell(other, cell));
  return part === 'goals' && kept.length === 0 ? scene : { ...scene, [part]: kept };
}

/** No wall is built on a token. */
export function paint(scene: Scene, layer: Layer, cells: readonly Cell[], value: number): Scene {
  if (!uses(scene, layer)) return scene;
  const buildsWall = layer === 'walls' && value === 1;
  const changed = cells.filter(
    (cell) =>
      (scene[layer]?.[indexOf(scene, cell)] ?? BLANK[layer]) !== value &&
      !(buildsWall && tokensAt(scene, cell).length > 0),
  );
  if (changed.length === 0) return scene;
  const values = scene[layer]?.slice() ?? blankLayer(layer, scene);
  for (const cell of changed) values[indexOf(scene, cell)] = value;
  return { ...scene, [layer]: values };
}

/** Clears cells of everything, taking away whole patrols that cross them. */
export function erase(scene: Scene, cells: readonly Cell[]): Scene {
  let next = scene;
  for (const layer of LAYERS) next = paint(next, layer, cells, BLANK[layer]);
  for (const cell of cells) for (const part of TOKEN_PARTS) next = removeToken(next, part, cell);
  if (!uses(scene, 'closures')) return next;
  const isErased = (cell: Cell): boolean => findCell(cells, cell) >= 0;
  const closures = scene.closures.filter((closure) => !isErased(closure));
  const obstacles = scene.obstacles.filter(({ path }) => !path.some(isErased));
  const isSame =
    closures.length === scene.closures.length && obstacles.length === scene.obstacles.length;
  return isSame ? next : { ...next, closures, obstacles };
}

/** A door may be cut into a wall. */
export function addDoor(scene: Scene, { x, y }: Cell): Scene {
  const ends = scene.closures
    .filter((closure) => sameCell(closure, { x, y }))
    .map(({ from, until }) => until ?? from);
  const closure: Closure =
    ends.length === 0
      ? { x, y, from: 0, until: 6, every: 10 }
      : { x, y, from: Math.max(...ends) + 2, until: Math.max(...ends) + 4 };
  return { ...paint(scene, 'walls', [{ x, y }], 0), closures: [...scene.closures, closure] };
}

/** Without a `closure`, removes it. */
export function setClosure(scene: Scene, index: number, closure?: Closure): Scene {
  return { ...scene, closures: scene.closures.toSpliced(index, 1, ...(closure ? [closure] : [])) };
}

/** Without an `obstacle`, removes it. */
export function setObstacle(scene: Scene, index: number, obstacle?: Obstacle): Scene {
  const obstacles = scene.obstacles.toSpliced(index, 1, ...(obstacle ? [obstacle] : []));
  return { ...scene, obstacles };
}

/** A patrol for ever along drawn cells: round them if they close a ring, else there and back. */
export function patrolAlong(drawn: readonly Cell[]): Obstacle {
  const [first, last] = [drawn[0], drawn[drawn.length - 1]];
  const gap = Math.abs(first.x - last.x) + Math.abs(first.y - last.y);
  if (gap === 0 && drawn.length > 1) return { path: drawn.slice(0, -1), after: 'loop' };
  const wayBack = gap <= 1 ? [] : drawn.slice(1, -1).reverse();
  return { path: [...drawn, ...wayBack], after: 'loop' };
}

export function changeKind(scene: Scene, kind: Kind): Scene {
  if (kind === scene.kind) return scene;
  const next = { ...scene, kind, title: 'Your board', note: '' };
  const pieces = uses(next, 'pieces') && scene.pieces.length === 0 ? [scene.start] : scene.pieces;
  const targets = kind === 'formation' && scene.targets.length === 0 ? scene.goals : scene.targets;
  return settle({ ...next, pieces, targets });
}
