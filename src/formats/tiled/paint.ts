/** Goes through a map's tiles and objects, bottom to top, and hands each the cells that it covers. */
import { tooLarge } from '../../model/errors.js';
import { LIMITS } from '../../model/limits.js';
import type { Layer, TiledMap } from './map.js';
import { type MapObject, outlineOf } from './objects.js';
import { draw } from './shapes.js';
import { readTileIds, WITHOUT_FLIPS } from './tile-ids.js';
import { type Library, readTemplate, type Thing, type Tile } from './tilesets.js';

/** The file limit, for layers once they are decoded at four bytes a tile. */
const MOST_TILES = LIMITS.fileBytes / 4;
/** More kinds of tile than any real layer has. It bounds the memory for their brushes. */
const MOST_KINDS = 100_000;

/** A kind of tile in one layer, or one object. */
export interface Placed {
  readonly thing: Thing;
  readonly layer: Layer;
  /** With its flips. 0 for an object with no tile of the map's. */
  readonly gid: number;
  readonly object?: MapObject;
}

/** What something does to the cells that it meets. */
export interface Brush {
  cover(cell: number): void;
  /** For a line that runs along one of the cell's `SIDES`. */
  fence?(cell: number, side: number): void;
  /** For another cell, whose centre lies under a tile's picture. */
  overhang?(cell: number): void;
}

export class Painter {
  /** 1 for each cell with a tile. */
  readonly hasTile: Uint8Array;
  readonly #lowest?: Layer;
  #painted = 0;

  constructor(
    readonly map: TiledMap,
    readonly library: Library,
    readonly objects: ReadonlyMap<Layer, readonly MapObject[]>,
  ) {
    for (const { chunks } of map.layers)
      for (const { width, height, path } of chunks) this.#spend(width * height, path);
    this.#lowest = map.layers.find(({ chunks }) => chunks.length > 0);
    this.hasTile = new Uint8Array(map.area.width * map.area.height);
  }

  #spend(cells: number, path: string): void {
    this.#painted += cells;
    if (this.#painted > MOST_TILES)
      throw tooLarge(path, 'the layers up to here are above the limit of 256 MB once decoded');
  }

  /** What has no brush is passed over. */
  paint(layers: readonly Layer[], brushOf: (placed: Placed) => Brush | undefined): void {
    const { topTile = false } = this.library.input.options;
    // From the top down, the first tile that a cell meets is its top one.
    if (topTile) for (const layer of layers.toReversed()) this.#paintTiles(layer, brushOf, true);
    for (const layer of layers) {
      if (!topTile) this.#paintTiles(layer, brushOf, false);
      for (const object of this.objects.get(layer)!) {
        const brush = brushOf({ thing: object, layer, gid: object.gid, object });
        if (brush) this.#paintObject(object, brush);
      }
    }
  }

  #paintTiles(layer: Layer, brushOf: (placed: Placed) => Brush | undefined, isOnce: boolean): void {
    const { area } = this.map;
    const painters = new Map<number, ((cell: number) => void) | undefined>();
    for (const chunk of layer.chunks) {
      const ids = readTileIds(chunk);
      const corner = (chunk.y - area.y) * area.width + chunk.x - area.x;
      let lastId = 0;
      let paint: ((cell: number) => void) | undefined;
      for (let i = 0; i < ids.length; i++) {
        const gid = ids[i];
        if ((gid & WITHOUT_FLIPS) === 0) continue;
        const cell = corner + Math.floor(i / chunk.width) * area.width + (i % chunk.width);
        if (isOnce && this.hasTile[cell]) continue;
        this.hasTile[cell] = 1;
        if (gid !== lastId && !painters.has(gid)) {
          const thing = this.library.tile(gid & WITHOUT_FLIPS, chunk.path);
          const brush = brushOf({ thing, layer, gid });
          if (painters.size > MOST_KINDS) painters.clear();
          painters.set(gid, brush && this.#withOverhang(brush, thing, layer));
        }
        if (gid !== lastId) paint = painters.get((lastId = gid));
        paint?.(cell);
      }
    }
  }

  /** A picture stands on its cell's lower-left corner. In an isometric map it only rises above it. */
  #withOverhang({ cover, overhang }: Brush, tile: Tile, layer: Layer): (cell: number) => void {
    const { fields, area } = this.map;
    const [across, down] = [Number(fields.tilewidth), Number(fields.tileheight)];
    // An offset that the lowest tiles share moves the whole map.
    const { offset } = this.#lowest!;
    const x = (layer.offset.x - offset.x + (tile.offset?.x ?? 0)) / across;
    const y = (layer.offset.y - offset.y + (tile.offset?.y ?? 0)) / down + 1;
    const [left, right, top, bottom] = [
      x,
      x + (tile.width ?? across) / across,
      y - (tile.height ?? down) / down,
      y,
    ].map((edge, i) => (i % 2 === 0 ? Math.floor(edge + 0.5) : Math.ceil(edge - 0.5)));
    const reachesOut = left < 0 || top < 0 || right > 1 || bottom > 1;
    if (!overhang || !reachesOut || fields.orientation === 'isometric') return cover;
    return (cell) => {
      cover(cell);
      const [column, row] = [cell % area.width, Math.floor(cell / area.width)];
      const [from, to] = [Math.max(0, column + left), Math.min(area.width, column + right)];
      for (let at = Math.max(0, row + top); at < Math.min(area.height, row + bottom); at++)
        this.#span(at, from, to, overhang, layer.path);
    };
  }

  #span(y: number, left: number, right: number, visit: (cell: number) => void, path: string): void {
    this.#spend(right > left ? right - left : 1, path);
    for (let x = left; x < right; x++) visit(y * this.map.area.width + x);
  }

  #paintObject(object: MapObject, { cover, fence }: Brush): void {
    const { path, lostTemplate } = object;
    // Without its template, the object's shape is unknown.
    if (lostTemplate) readTemplate(this.library.input, lostTemplate, path);
    const outline = outlineOf(this.map, object);
    this.#spend(outline.points.length, path);
    draw(outline, {
      width: this.map.area.width,
      height: this.map.area.height,
      span: (y, left, right) => this.#span(y, left, right, cover, path),
      fence: (cell, side) => {
        this.#spend(1, path);
        fence?.(cell, side);
      },
    });
  }
}
