/** Paints a map's layers, bottom to top, into the traits and costs of its cells. */
import { tooLarge, unsupported } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import { LIMITS } from '../../model/limits.js';
import { describeCell, quote } from '../../model/text.js';
import { type Layer, layerName, type TiledMap } from './map.js';
import { boxOf, centreOf, hasNoArea, type MapObject, refusalOf } from './objects.js';
import type { Effect, Rules } from './rules.js';
import { readTileIds } from './tile-ids.js';
import { type Library, readTemplate, type Tile } from './tilesets.js';
import { ANY_SIDE, HAS_TILE, SHAPE, SOLID, WALL } from './traits.js';

/** The file limit, for layers once they are decoded at four bytes a tile. */
const MOST_TILES = LIMITS.fileBytes / 4;

/** In `Painter.caveats`, for what gives a cost. It is no trait of a cell. */
export const COST = 2 ** 31;

export class Painter {
  readonly traits: Int32Array;
  costs?: Float64Array;
  /** Notes, each due if one of its traits ends up in use. */
  readonly caveats = new Map<string, number>();
  /** Refusals that are due likewise. */
  readonly refusals: { traits: number; error: Error }[] = [];
  #painted = 0;

  constructor(
    readonly map: TiledMap,
    readonly library: Library,
    readonly rules: Rules,
  ) {
    for (const { chunks } of map.layers)
      for (const { width, height, path } of chunks) this.#spend(width * height, path);
    this.traits = new Int32Array(map.area.width * map.area.height);
  }

  #spend(cells: number, path: string): void {
    this.#painted += cells;
    if (this.#painted > MOST_TILES)
      throw tooLarge(path, 'the layers up to here are above the limit of 256 MB once decoded');
  }

  #caveat(note: string, { traits, cost }: Effect): void {
    this.caveats.set(note, (this.caveats.get(note) ?? 0) | traits | (cost ? COST : 0));
  }

  paintTiles(layer: Layer): void {
    const { area } = this.map;
    const effects = new Map<Tile, Effect>();
    for (const chunk of layer.chunks) {
      const ids = readTileIds(chunk);
      const corner = (chunk.y - area.y) * area.width + chunk.x - area.x;
      let lastId = 0;
      let effect: Effect | undefined;
      for (let i = 0; i < ids.length; i++) {
        if (ids[i] === 0) continue;
        if (ids[i] !== lastId || !effect) {
          const tile = this.library.tile((lastId = ids[i]), chunk.path);
          effect = effects.get(tile) ?? this.#effectOfTile(tile, layer);
          effects.set(tile, effect);
        }
        const cell = corner + Math.floor(i / chunk.width) * area.width + (i % chunk.width);
        this.traits[cell] |= HAS_TILE;
        this.#apply(effect, cell, layer);
      }
    }
  }

  #effectOfTile(tile: Tile, layer: Layer): Effect {
    const effect = this.rules.effectOf(tile, layer, layer.path);
    const { tilewidth, tileheight, orientation } = this.map.fields;
    const name = `The layer ${quote(layerName(layer))}`;
    // The tiles of an isometric map rise above their cells, and are shifted to stand on them.
    const isFlat = orientation !== 'isometric';
    if (layer.offset.x || layer.offset.y || (isFlat && (tile.offset?.x || tile.offset?.y)))
      this.#caveat(`${name} is drawn with an offset; its tiles stay in their cells.`, effect);
    if (tile.width! > Number(tilewidth) || (isFlat && tile.height! > Number(tileheight)))
      this.#caveat(
        `${name} has tiles of a size larger than a cell; each counts only in its own cell.`,
        effect,
      );
    return effect;
  }

  paintObject(object: MapObject): void {
    const { map } = this;
    const { layer, path, lostTemplate } = object;
    const effect = this.rules.effectOf(object, layer, path);
    const isUsed = Boolean(
      effect.traits & (WALL | ANY_SIDE) || effect.cost || effect.unclearOneWay,
    );
    if (!isUsed && effect.traits === 0) return;
    // Without its template, the object's shape is unknown.
    if (isUsed && lostTemplate) readTemplate(this.library.input, lostTemplate, path);
    if (hasNoArea(map, object))
      return this.#caveat(
        `An object in the layer ${quote(layerName(layer))} has no area, and covers no cell.`,
        effect,
      );
    const error = refusalOf(map, object);
    if (error && isUsed) throw error;
    if (!error && (isUsed || effect.traits & (SOLID | SHAPE)))
      return this.#paintBox(object, effect);
    if (error && this.refusals.every(({ traits }) => traits !== effect.traits))
      this.refusals.push({ traits: effect.traits, error });
    // One cell is enough for a note.
    const centre = centreOf(map, object);
    if (centre) this.#apply(effect, centre.y * map.area.width + centre.x, layer);
  }

  #paintBox(object: MapObject, effect: Effect): void {
    const { left, top, right, bottom } = boxOf(this.map, object);
    this.#spend((right - left) * (bottom - top), object.path);
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++)
        this.#apply(effect, y * this.map.area.width + x, object.layer);
  }

  /** Traits add up over the layers. Of several costs the top one counts, or Grid Engine's highest. */
  #apply({ traits, cost, isLeastCost, unclearOneWay }: Effect, cell: number, layer: Layer): void {
    if (unclearOneWay) throw this.#unclearOneWay(unclearOneWay, cell, layer);
    this.traits[cell] |= traits;
    if (!cost) return;
    this.costs ??= new Float64Array(this.traits.length).fill(1);
    this.costs[cell] = isLeastCost ? Math.max(cost, this.costs[cell]) : cost;
  }

  #unclearOneWay(property: string, cell: number, layer: Layer): Error {
    const { input } = this.library;
    const tile = `the tile at ${describeCell(cellAt(cell, this.map.area.width))}`;
    const flags = `${input.flag('oneWay', 'wall')} or ${input.flag('oneWay', 'free')}`;
    const cause = `${tile} is one-way (${quote(property)}) by a rule that only its game knows`;
    return unsupported(layer.path, `${cause}; pass ${flags}`);
  }
}
