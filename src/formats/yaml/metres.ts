/** Between the cells of a ROS map, whose y runs down, and its frame in metres, whose y runs up. */
import { invalid, unexpected } from '../../model/errors.js';
import type { GridSize } from '../../model/grid/data.js';
import type { Cell } from '../../model/grid/types.js';
import type { ParsedInput } from '../content-types.js';

/** What `parseRosMap` returns. */
type RosMap = Pick<ParsedInput, 'grid' | 'origin' | 'resolution'>;

/** In cells. 0.15 / 0.05 falls short of 3 by far less than this. */
const ROUNDING = 1e-9;

function frameOf(
  map: RosMap,
  point: Cell,
): GridSize & Cell & Record<'side' | 'cos' | 'sin', number> {
  const { grid, origin, resolution } = map ?? {};
  if (!grid || !origin || !resolution) throw invalid('', 'only a ROS map has metres');
  if (!Number.isFinite(point?.x) || !Number.isFinite(point.y))
    throw unexpected('', 'a point with numbers for x and y', point);
  const { x, y, yaw = 0 } = origin;
  return {
    width: grid.width,
    height: grid.height,
    x,
    y,
    side: resolution,
    cos: Math.cos(yaw),
    sin: Math.sin(yaw),
  };
}

/** The centre of a cell in the map's frame, to the nanometre. */
export function toMetres(map: RosMap, cell: Cell): Cell {
  const { x, y, height, side, cos, sin } = frameOf(map, cell);
  const [right, up] = [(cell.x + 0.5) * side, (height - cell.y - 0.5) * side];
  const tidy = (metres: number): number => Number(metres.toFixed(9)) + 0;
  return { x: tidy(x + right * cos - up * sin), y: tidy(y + right * sin + up * cos) };
}

/** The cell that holds a point of the map's frame. A point off the map is refused. */
export function toCell(map: RosMap, metres: Cell): Cell {
  const { x, y, width, height, side, cos, sin } = frameOf(map, metres);
  const [dx, dy] = [(metres.x - x) / side, (metres.y - y) / side];
  const right = Math.floor(dx * cos + dy * sin + ROUNDING);
  const up = Math.floor(dy * cos - dx * sin + ROUNDING);
  if (right >= 0 && up >= 0 && right < width && up < height)
    return { x: right, y: height - 1 - up };
  const far = toMetres(map, { x: width - 0.5, y: -0.5 });
  const corners = `${x},${y} and ${far.x},${far.y}`;
  throw invalid(
    '',
    `${metres.x},${metres.y} is off the map, whose corners are ${corners} in metres`,
  );
}

/**
 * Makes a wall of each cell whose centre is nearer than `radius` cells to a wall's square. The gap
 * to a square is least at an end of any step, so a path through the rest keeps clear all the way.
 * The nearest wall of each column says how far along the row it reaches; one sweep each way spreads that.
 */
export function keepClear(walls: Uint8Array, { width, height }: GridSize, radius: number): void {
  const rowsAway = Int32Array.from(walls, (wall) => (wall ? 0 : 2 * height));
  for (let cell = width; cell < walls.length; cell++)
    rowsAway[cell] = Math.min(rowsAway[cell], rowsAway[cell - width] + 1);
  for (let cell = walls.length - width - 1; cell >= 0; cell--)
    rowsAway[cell] = Math.min(rowsAway[cell], rowsAway[cell + width] + 1);
  // How many cells of a row, from its own column on, a wall so many rows away is too near.
  const reaches = Float64Array.from({ length: height }, (_, rows) => {
    const room = (radius - ROUNDING) ** 2 - Math.max(0, rows - 0.5) ** 2;
    return room > 0 ? Math.ceil(Math.sqrt(room) + 0.5) : 0;
  });
  for (let start = 0; start < walls.length; start += width)
    for (const step of [1, -1]) {
      let cell = step > 0 ? start : start + width - 1;
      for (let left = width, reach = 0; left > 0; left--, reach--, cell += step) {
        if (rowsAway[cell] < height) reach = Math.max(reach, reaches[rowsAway[cell]]);
        if (reach > 0) walls[cell] = 1;
      }
    }
}
