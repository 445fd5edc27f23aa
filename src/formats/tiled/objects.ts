/** The cells that an object covers. Only upright rectangles and tiles cover whole cells plainly. */
import { unsupported } from '../../model/errors.js';
import { type Fields, readWhole } from '../../model/read-values.js';
import { quote } from '../../model/text.js';
import { type Layer, layerName, readNumber, type TiledMap } from './map.js';

/** In cells of the grid; `right` and `bottom` are one past the end. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const OTHER_SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'];
/** Tiled rounds positions when it saves, so an edge this close to a grid line lies on it. */
const TOLERANCE = 0.001;

function obstacleTo(map: TiledMap, object: Fields): string | undefined {
  const shape = OTHER_SHAPES.find((name) => object[name]);
  if (shape) return `its shape is "${shape}"`;
  if (object.rotation) return 'it is rotated';
  if (!((object.width as number) > 0 && (object.height as number) > 0)) return 'it has no area';
  return map.fields.orientation === 'isometric' ? 'the map is isometric' : undefined;
}

/** The point that an object's position names, as shares of its width and height. */
function anchorOf(object: Fields, alignment: unknown): { x: number; y: number } {
  if (object.gid === undefined) return { x: 0, y: 0 };
  const isSet = typeof alignment === 'string' && alignment !== 'unspecified';
  const point = isSet ? alignment : 'bottomleft';
  const share = (low: string, high: string): number =>
    point.includes(low) ? 0 : point.includes(high) ? 1 : 0.5;
  return { x: share('left', 'right'), y: share('top', 'bottom') };
}

/** Every cell that the object overlaps, as far as the grid reaches. */
export function boxOf(
  map: TiledMap,
  layer: Layer,
  object: Fields,
  path: string,
  alignment?: unknown,
): Box {
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) =>
    readNumber(object, key, path),
  );
  const obstacle = obstacleTo(map, { ...object, width, height });
  if (obstacle) {
    const advice = 'draw it as an upright rectangle, or with tiles';
    const where = `an object in the layer ${quote(layerName(layer))}`;
    throw unsupported(path, `${where} cannot be turned into cells, as ${obstacle}; ${advice}`);
  }
  const { area, fields } = map;
  const span = (
    from: number,
    length: number,
    key: string,
    origin: number,
    side: number,
  ): number[] => {
    const tile = readWhole(fields[key], key, 1);
    const ends = [
      Math.floor(from / tile + TOLERANCE),
      Math.ceil((from + length) / tile - TOLERANCE),
    ];
    return ends.map((end) => Math.min(side, Math.max(0, end - origin)));
  };
  const anchor = anchorOf(object, alignment);
  const leftEdge = x - anchor.x * width;
  const upperEdge = y - anchor.y * height;
  const [left, right] = span(leftEdge + layer.offset.x, width, 'tilewidth', area.x, area.width);
  const [top, bottom] = span(upperEdge + layer.offset.y, height, 'tileheight', area.y, area.height);
  return { left, top, right, bottom };
}
