/** Keeps a scene whole when the ground changes under its tokens. */
import type { Cell } from 'gridmoves';
import { isRookPuzzle } from './problem.js';
import {
  blankLayer,
  cellOf,
  clampTo,
  indexOf,
  isOn,
  isWall,
  LAYERS,
  sameCell,
  type Scene,
  type Size,
  uses,
} from './scene.js';

/** The free cell nearest to `wanted` that is not `taken`, if there is one. */
export function nearestFree(
  scene: Scene,
  wanted: Cell,
  taken: ReadonlySet<number> = new Set(),
): Cell | undefined {
  if (!isWall(scene, wanted) && !taken.has(indexOf(scene, wanted))) return wanted;
  const walls = uses(scene, 'walls') ? scene.walls : undefined;
  let nearest: Cell | undefined;
  let shortest = Infinity;
  for (let y = 0, index = 0; y < scene.height; y++) {
    for (let x = 0; x < scene.width; x++, index++) {
      const distance = Math.abs(x - wanted.x) + Math.abs(y - wanted.y);
      if (distance >= shortest || walls?.[index] || taken.has(index)) continue;
      shortest = distance;
      nearest = cellOf(scene, index);
    }
  }
  return nearest;
}

/** Moves tokens off walls and off each other. One that finds no room is dropped. */
function spread(scene: Scene, cells: readonly Cell[]): Cell[] {
  const taken = new Set<number>();
  return cells.flatMap((cell) => {
    const place = nearestFree(scene, cell, taken);
    if (place) taken.add(indexOf(scene, place));
    return place ?? [];
  });
}

export function settle(scene: Scene): Scene {
  if (uses(scene, 'pieces')) {
    return { ...scene, pieces: spread(scene, scene.pieces), targets: spread(scene, scene.targets) };
  }
  const goals = spread(scene, scene.goals);
  return {
    ...scene,
    start: nearestFree(scene, scene.start) ?? scene.start,
    goals: goals.length > 0 ? goals : scene.goals,
  };
}

/** Keeps the top-left part. A goal in the far corner stays in it, and so does the rook puzzle whole. */
export function resize(scene: Scene, size: Size): Scene {
  if (size.width === scene.width && size.height === scene.height) return scene;
  const fits = (cell: Cell): boolean => isOn(size, cell);
  const farCorner = ({ width, height }: Size): Cell => ({ x: width - 1, y: height - 1 });
  const next: Scene = {
    ...scene,
    ...size,
    ...cropLayers(scene, size),
    start: clampTo(size, scene.start),
    goals: scene.goals.map((goal) =>
      sameCell(goal, farCorner(scene)) ? farCorner(size) : clampTo(size, goal),
    ),
    pieces: scene.pieces.filter(fits),
    targets: scene.targets.filter(fits),
    closures: scene.closures.filter(fits),
    obstacles: scene.obstacles.filter(({ path }) => path.every(fits)),
  };
  return settle(isRookPuzzle(scene) && size.width === size.height ? fillRooks(next) : next);
}

function cropLayers(scene: Scene, size: Size): Partial<Scene> {
  const width = Math.min(scene.width, size.width);
  const entries = LAYERS.map((layer) => {
    const before = scene[layer];
    const after = before && blankLayer(layer, size);
    for (let y = 0; before && y < Math.min(scene.height, size.height); y++) {
      after?.set(before.subarray(y * scene.width, y * scene.width + width), y * size.width);
    }
    return [layer, after];
  });
  return Object.fromEntries(entries);
}

/** n rooks on n×n again. New ones go on the diagonal, from its far end. */
function fillRooks(scene: Scene): Scene {
  const pieces = scene.pieces.slice(0, scene.width);
  const taken = new Set(pieces.map((piece) => indexOf(scene, piece)));
  for (let i = scene.width - 1; pieces.length < scene.width; i--) {
    if (!taken.has(indexOf(scene, { x: i, y: i }))) pieces.push({ x: i, y: i });
  }
  return { ...scene, pieces };
}
