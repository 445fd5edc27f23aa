/** The cells of a Tiled map as the caller's own function reads them. */
import { unexpected } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import { FACINGS } from '../../model/grid/facing.js';
import { isRecord, readChoice, readFields, readList } from '../../model/read/values.js';
import { describeCell } from '../../model/text.js';
import type { CellReader, TiledTile } from './cell-types.js';
import { ALL_SIDES, Floor } from './floor.js';
import { type Layer, layerName } from './map.js';
import type { Painter, Placed } from './paint.js';
import { WITHOUT_FLIPS } from './tile-ids.js';
import type { Library } from './tilesets.js';

export function readByFunction(
  painter: Painter,
  layers: readonly Layer[],
  read: CellReader,
): Floor {
  const floor = new Floor(painter.map.area);
  const { width } = floor.size;
  // Each cell's tiles are a linked list, from the top: an entry's tile, and the entry below it.
  const top = new Int32Array(floor.walls.length).fill(-1);
  const entries: TiledTile[] = [];
  const below: number[] = [];
  painter.paint(layers, (placed) => {
    const tile = describe(placed, painter.library);
    return {
      cover(cell) {
        if (entries[top[cell]] === tile) return;
        below.push(top[cell]);
        top[cell] = entries.push(tile) - 1;
      },
      fence(cell, side) {
        if (read([tile], cellAt(cell, width)) === 'wall') floor.shut(cell, side);
      },
    };
  });
  for (let cell = 0; cell < top.length; cell++) {
    const tiles: TiledTile[] = [];
    for (let entry = top[cell]; entry >= 0; entry = below[entry]) tiles.push(entries[entry]);
    const answer = read(tiles.reverse(), cellAt(cell, width));
    if (answer === 'wall') floor.walls[cell] = 1;
    else if (answer !== undefined && answer !== 1) apply(floor, cell, answer);
  }
  return floor;
}

function describe({ thing, layer, gid, object }: Placed, library: Library): TiledTile {
  const id = gid & WITHOUT_FLIPS;
  const tileset = library.tilesets.find(({ firstId }) => firstId <= id);
  const properties = [layer, thing].flatMap(({ properties: own }) =>
    own.names().map((name) => [name, own.get(name)]),
  );
  return {
    layer: layerName(layer),
    gid: id,
    ...(tileset && { tileset: tileset.name, id: id - tileset.firstId }),
    flips: { horizontal: gid < 0, vertical: gid << 1 < 0, diagonal: gid << 2 < 0 },
    className: thing.className,
    properties: Object.fromEntries(properties),
    shapes: thing.shapes ?? [],
    object: object?.fields,
  };
}

function apply(floor: Floor, cell: number, answer: unknown): void {
  const path = 'options.readCell';
  const {
    cost = 1,
    enter,
    leave,
  } = isRecord(answer) ? readFields(answer, path, ['cost', 'enter', 'leave']) : { cost: answer };
  if (typeof cost !== 'number' || !(cost > 0 && cost < Infinity)) {
    const place = describeCell(cellAt(cell, floor.size.width));
    throw unexpected(path, `readCell to give "wall" or a cost above 0 for ${place}`, cost);
  }
  const shutBut = (open: unknown = FACINGS): number =>
    readList(open, path, 'a list of sides').reduce<number>(
      (sides, side) => sides & ~(1 << FACINGS.indexOf(readChoice(side, path, FACINGS))),
      ALL_SIDES,
    );
  floor.setCost(cell, cost);
  if (enter !== undefined) floor.noEntry[cell] |= shutBut(enter);
  if (leave !== undefined) floor.noExit[cell] |= shutBut(leave);
}
