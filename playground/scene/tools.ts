/** What each tool does, whether a mouse, a finger or the keyboard holds it. */
import type { Cell } from 'gridmoves';
import {
  addDoor,
  addToken,
  cellsOf,
  erase,
  moveToken,
  paint,
  patrolAlong,
  removeToken,
  type Token,
  type TokenPart,
  tokensAt,
} from './edits.js';
import { findCell, isWall, type Part, sameCell, type Scene, uses, valueAt } from './scene.js';

export type ToolName =
  | 'move'
  | 'wall'
  | 'cost'
  | 'time'
  | 'door'
  | 'patrol'
  | 'start'
  | 'goal'
  | 'rook'
  | 'piece'
  | 'target'
  | 'erase';

export interface Tool {
  readonly name: ToolName;
  readonly label: string;
  readonly key: string;
  readonly hint: string;
  /** The tool is offered when the scene's kind uses this part. */
  readonly part?: Part;
}

// prettier-ignore
const TOOLS: readonly Tool[] = [
  { name: 'move', label: 'Move', key: 'v', hint: 'Drag whatever stands on the board, or the ground to pan.' },
  { name: 'wall', label: 'Wall', key: 'w', part: 'walls', hint: 'Drag to build walls. Begin on a wall to clear them.' },
  { name: 'time', label: 'Opens', key: 'o', part: 'opensAt', hint: 'Pick a cell and type the tick at which it opens.' },
  { name: 'cost', label: 'Cost', key: 'c', part: 'costs', hint: 'Drag to paint ground that costs' },
  { name: 'door', label: 'Door', key: 'd', part: 'closures', hint: 'Pick a cell for a door, then set its timetable.' },
  { name: 'patrol', label: 'Patrol', key: 'p', part: 'obstacles', hint: 'Drag out a beat. Close the ring for a round trip.' },
  { name: 'start', label: 'Start', key: 's', part: 'start', hint: 'Pick the cell to start from.' },
  { name: 'goal', label: 'Goal', key: 'g', part: 'goals', hint: 'Add or remove goals. Reaching any one will do.' },
  { name: 'rook', label: 'Rook', key: 'r', part: 'pieces', hint: 'Add or remove rooks.' },
  { name: 'piece', label: 'Piece', key: 'p', part: 'targets', hint: 'Add or remove pieces. Drag for many.' },
  { name: 'target', label: 'Target', key: 't', part: 'targets', hint: 'Add or remove targets. Drag for many.' },
  { name: 'erase', label: 'Erase', key: 'e', hint: 'Drag to clear cells of everything.' },
];

export function toolsFor(scene: Scene): Tool[] {
  return TOOLS.filter(({ name, part }) =>
    name === 'rook' ? scene.kind === 'peaceful' : !part || uses(scene, part),
  );
}

/** One press of a tool. Given the cells it has newly crossed, it returns the scene so far. */
export interface Stroke {
  cross(cells: readonly Cell[]): Scene;
  /** From the keyboard, it lasts from one Enter to the next. */
  readonly isCarried?: boolean;
}

/** Nothing if the tool has nothing to do on this cell. */
export function beginStroke(
  scene: Scene,
  tool: ToolName,
  cell: Cell,
  cost: number,
): Stroke | undefined {
  const [token] = tokensAt(scene, cell);
  if (token && (tool === 'move' || tool === 'wall')) return carry(scene, token);
  switch (tool) {
    case 'wall':
      return brush(scene, (next, cells) => paint(next, 'walls', cells, +!isWall(scene, cell)));
    case 'cost': {
      const value = valueAt(scene, 'costs', cell) === cost ? 1 : cost;
      return brush(scene, (next, cells) => paint(next, 'costs', cells, value));
    }
    case 'door': {
      const withDoor = findCell(scene.closures, cell) < 0 ? addDoor(scene, cell) : scene;
      return { cross: () => withDoor };
    }
    case 'patrol':
      return isWall(scene, cell) ? undefined : drawPatrol(scene);
    case 'start':
      return { ...carry(scene, { part: 'start', index: 0 }), isCarried: false };
    case 'goal':
      return stamp(scene, 'goals', cell);
    case 'rook':
    case 'piece':
      return stamp(scene, 'pieces', cell);
    case 'target':
      return stamp(scene, 'targets', cell);
    case 'erase':
      return brush(scene, erase);
    default:
      return undefined;
  }
}

function brush(scene: Scene, apply: (scene: Scene, cells: readonly Cell[]) => Scene): Stroke {
  let next = scene;
  return { cross: (cells) => (next = apply(next, cells)) };
}

/** Over a cell that has no room for it, the token stays where it last had. */
export function carry(scene: Scene, token: Token): Stroke {
  const home = cellsOf(scene, token.part)[token.index];
  const stroke = brush(scene, (next, cells) => {
    const to = cells[cells.length - 1];
    return sameCell(to, home) ? scene : moveToken(next, token, to);
  });
  return { ...stroke, isCarried: true };
}

function stamp(scene: Scene, part: TokenPart, first: Cell): Stroke {
  const change = findCell(cellsOf(scene, part), first) < 0 ? addToken : removeToken;
  return brush(scene, (next, cells) => cells.reduce((sum, cell) => change(sum, part, cell), next));
}

/** The beat stops at walls, and going back along it takes it back. */
function drawPatrol(scene: Scene): Stroke {
  const drawn: Cell[] = [];
  const extend = (cell: Cell): void => {
    const [before, last] = [drawn.at(-2), drawn.at(-1)];
    const isNext = !last || Math.abs(last.x - cell.x) + Math.abs(last.y - cell.y) === 1;
    if (before && sameCell(before, cell)) drawn.pop();
    else if (isNext && !isWall(scene, cell)) drawn.push(cell);
  };
  return {
    isCarried: true,
    cross(cells) {
      cells.forEach(extend);
      if (drawn.length < 2) return scene;
      return { ...scene, obstacles: [...scene.obstacles, patrolAlong(drawn)] };
    },
  };
}
