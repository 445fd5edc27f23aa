/** The refusal of a map in which nothing marks walls, with the likeliest options first. */
import { invalid } from '../../model/errors.js';
import { suggestsFloor, wordsOf } from '../names.js';
import type { Reading } from '../options.js';
import { type Layer, layerName } from './map.js';
import type { Names } from './names.js';
import type { Painter } from './paint.js';
import { isOn } from './properties.js';
import { WITHOUT_FLIPS } from './tile-ids.js';

const IN_THE_WAY =
  /\b(?:platform|tree|rock|water|lava|cliff|mountain|building|house|fence|furniture|structure|prop|object)s?\b/;
const ONLY_DRAWN = /\b(?:above|over|top|roof|shadow|back|bg|sky|cloud|deco|detail)/;
const MOST_OFFERED = 3;

/** `signs` are the options that would follow whatever is named like a wall. */
export function noWalls(
  names: Names,
  painter: Painter,
  layers: readonly Layer[],
  signs: Reading,
): Error {
  const { input } = names;
  const byLayer = new Map<Layer, number>();
  const byId = new Map<number, number>();
  const switches = new Map<string, Set<string>>();
  painter.hasTile.fill(0);
  painter.paint(layers, ({ thing, layer, gid, object }) => {
    if (object) return undefined;
    const id = gid & WITHOUT_FLIPS;
    for (const name of thing.properties.names())
      if (isOn(thing.properties.get(name)))
        switches.set(name, (switches.get(name) ?? new Set()).add(`${id}`));
    return {
      cover() {
        byLayer.set(layer, (byLayer.get(layer) ?? 0) + 1);
        byId.set(id, (byId.get(id) ?? 0) + 1);
      },
    };
  });
  const cellCount = painter.hasTile.length;
  const partial = [...byLayer].flatMap(([layer, count]) => {
    const name = layerName(layer);
    return count < cellCount && !ONLY_DRAWN.test(wordsOf(name)) ? { name, count } : [];
  });
  const asWalls = ({ name }: { name: string }): Reading => ({ wallLayer: [name] });
  const ids = [...byId].sort((a, b) => b[1] - a[1]).map(([id]) => `${id}`);
  const readings: Reading[] = [
    signs,
    ...[...switches].flatMap(([name, on]) => (suggestsFloor(name) ? { freeTile: [...on] } : [])),
    ...partial
      .filter(({ name }) => suggestsFloor(name))
      .map(({ name }) => ({ layer: [name], empty: 'wall' })),
    ...partial.filter(({ name }) => IN_THE_WAY.test(wordsOf(name))).map(asWalls),
    // A layer that covers most of the map is its floor, and the commonest tile is too.
    ...partial.filter(({ count }) => 2 * count <= cellCount).map(asWalls),
    ...[...switches.keys()]
      .filter((name) => !suggestsFloor(name))
      .map((name) => ({ wallProperty: [name] })),
    painter.hasTile.includes(0) ? { empty: 'wall' } : {},
    ids.length > 1 ? { wallTile: [ids[1]] } : {},
  ];
  const offers = new Set(
    readings.filter((each) => Object.keys(each).length > 0).map((each) => input.flags(each)),
  );
  const likely = offers.size > 0 ? `; try ${[...offers].slice(0, MOST_OFFERED).join(' or ')}` : '';
  const others = `${input.flagToFill('wallLayer')}, ${input.flagToFill('wallProperty')} or ${input.flagToFill('wallTile', ['ID'])}`;
  const tiles = `Its commonest tiles: ${ids.slice(0, 10).join(', ') || 'none'}`;
  return invalid(
    '',
    `nothing in this map marks walls${likely}. You can name any with ${others}. ${names.summary}. ${tiles}`,
  );
}
