/** What a function that reads a Tiled map's cells is given, and what it answers. */
import type { Facing } from '../../model/grid/facing.js';
import type { Cell } from '../../model/grid/types.js';

/** A tile in a cell, or an object that overlaps it. */
export interface TiledTile {
  /** With its groups, as in `town/roofs`. */
  readonly layer: string;
  /** The tile's id in the map, without flips; 0 for an object with no tile. */
  readonly gid: number;
  /** Its tileset's name, and its id there, which is the one that Tiled shows. */
  readonly tileset?: string;
  readonly id?: number;
  readonly flips: { horizontal: boolean; vertical: boolean; diagonal: boolean };
  readonly className?: string;
  /** Its own, over those of its tileset, its layer and its groups. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** The tile's collision shapes, as Tiled's JSON has them. */
  readonly shapes: readonly Readonly<Record<string, unknown>>[];
  /** For an object, its fields, likewise. */
  readonly object?: Readonly<Record<string, unknown>>;
}

/** A cell with only some sides open: those by which a mover may enter, and may leave. */
export interface OneWayCell {
  cost?: number;
  enter?: readonly Facing[];
  leave?: readonly Facing[];
}

/** `tiles` run from bottom to top. A number is a cost, and no answer is a cost of 1. */
export type CellReader = (
  tiles: TiledTile[],
  cell: Cell,
) => 'wall' | number | OneWayCell | undefined;
