/** The cells of a Tiled map as the options and the defaults read them. */
import { counted, quote } from '../../model/text.js';
import { ALL_SIDES, Floor, SIDES } from './floor.js';
import type { ListedSides } from './listed-sides.js';
import { type Layer, layerName } from './map.js';
import type { Names } from './names.js';
import { noWalls } from './no-walls.js';
import type { Brush, Painter, Placed } from './paint.js';
import { namesWalls, Rules } from './rules.js';
import { merged, type Sign, Signs } from './signs.js';

export function readByRules(painter: Painter, layers: readonly Layer[], names: Names): Floor {
  const { input, isGridEngine } = names;
  const { options } = input;
  const floor = new Floor(painter.map.area);
  const signs = new Signs(floor);
  const rules = new Rules(names);
  const {
    overhang = isGridEngine ? 'free' : undefined,
    empty = isGridEngine ? 'wall' : undefined,
  } = options;

  function overhangOf({ layer }: Placed): Brush['overhang'] {
    if (overhang) return overhang === 'wall' ? (cell) => (floor.walls[cell] = 1) : undefined;
    const sign = eitherWay('overhang', `the layer ${quote(layerName(layer))}`, layer.path);
    let bits: number | undefined;
    return (cell) => signs.put(cell, (bits ??= signs.bitsOf([sign])));
  }

  const topListed = new Map<number, ListedSides>();
  painter.paint(layers, (placed) => {
    const { isWall, noEntry = 0, listed, cost, isLeastCost, signs: own } = rules.effectOf(placed);
    if (isWall)
      return {
        cover: (cell) => (floor.walls[cell] = 1),
        fence: (cell, side) => floor.shut(cell, side),
        overhang: overhangOf(placed),
      };
    const bits = signs.bitsOf(own);
    if (!(bits || noEntry || listed || cost)) return undefined;
    return {
      cover(cell) {
        if (bits) signs.put(cell, bits);
        floor.noEntry[cell] |= noEntry;
        if (listed) topListed.set(cell, listed);
        // Of several costs the top one counts, or Grid Engine's highest.
        if (cost) floor.setCost(cell, Math.max(cost, (isLeastCost && floor.costs?.[cell]) || 0));
      },
      fence: (cell) => signs.put(cell, bits),
    };
  });
  for (const [cell, { noEntry, noExit }] of topListed) {
    if (noEntry === ALL_SIDES) floor.walls[cell] = 1;
    floor.noEntry[cell] |= noEntry;
    floor.noExit[cell] |= noExit;
  }

  const isKnown = namesWalls(options) || rules.isEngineKnown;
  const hasCosts = Boolean(options.costProperty || Object.keys(options.costLayer ?? {}).length);
  const hasMarks = isKnown || rules.wallLayers.size + topListed.size > 0 || rules.surest === 'name';
  const isTold = empty || hasCosts || options.wallClass?.length || options.wallShapes !== undefined;
  if (!hasMarks) names.throwTilesetFailure();
  if (!hasMarks && !isTold) {
    const readings = signs
      .open()
      .map(({ about, use, listsSides }) =>
        about === 'walls' ? use : listsSides ? { oneWay: 'listed' } : {},
      );
    throw noWalls(names, painter, layers, merged(readings));
  }
  if (!hasMarks) input.note('No tile of the map is marked as a wall.');

  const { hasTile } = painter;
  if (empty === 'wall') hasTile.forEach((has, cell) => (floor.walls[cell] |= 1 - has));
  if (!empty) suspectHoles(painter, signs);
  signs.settle(
    input,
    { walls: namesWalls(options), costs: hasCosts, empty: isKnown },
    rules.inForce,
  );
  if (empty && !options.empty && hasTile.includes(0))
    input.note(
      `Read the cells with no tile as walls, as Grid Engine does. For free, pass ${input.flag('empty', 'free')}.`,
    );
  return floor;
}

function eitherWay(about: 'overhang' | 'empty', subject: string, path: string): Sign {
  return { about, subject, use: { [about]: 'wall' }, dismiss: { [about]: 'free' }, path };
}

/** Where no floor is drawn, as in most side views, the cells with no tile are the floor. */
function suspectHoles({ hasTile, map }: Painter, signs: Signs): void {
  const { floor } = signs;
  let [floorCount, emptyCount] = [0, 0];
  for (let cell = 0; cell < hasTile.length; cell++) {
    if (floor.walls[cell]) continue;
    if (hasTile[cell]) floorCount++;
    else emptyCount++;
  }
  if (emptyCount === 0 || floorCount <= (map.isInfinite ? 0 : emptyCount)) return;
  const hole = hasTile.findIndex(
    (has, cell) =>
      !has && !floor.walls[cell] && SIDES.some((_, side) => hasTile[floor.freeBeside(cell, side)]),
  );
  const subject = `${counted(emptyCount, 'cell')} with no tile`;
  if (hole >= 0) signs.put(hole, signs.bitsOf([eitherWay('empty', subject, 'layers')]));
}
