/** Small Tiled maps, and what the reader makes of them. */
import { parseGrid, parseInput, type ParseOptions } from 'gridmoves/formats';
import { errorOf } from '../support/errors.js';
import { jsonMap, tileLayer } from './tiled-writers.js';

export const SHAPE = { objectgroup: { objects: [{ width: 16, height: 16 }] } };

/** Tile 1 is plain; the tiles given follow from 2. */
export function mapOf(tiles: object[], layers: object[], width: number, height = 1, more = {}) {
  const tilesets = [{ firstgid: 1, tiles: tiles.map((tile, i) => ({ id: i + 1, ...tile })) }];
  return jsonMap(width, height, layers, { tilesets, ...more });
}
export const withProperties = (...all: object[]) => all.map((properties) => ({ properties }));
export const ground = (...ids: number[]) => tileLayer('ground', ids);
export const wallsOf = (map: string, options?: ParseOptions) =>
  parseGrid(map, options).walls?.join('/');
export const notesOf = (map: string, options?: ParseOptions) =>
  parseInput(map, options).notes.join('\n');

/** The options of each reading that a refusal offers. */
export const readingsOf = (map: string, options?: ParseOptions): ParseOptions[] =>
  errorOf(() => parseGrid(map, options))
    .hints.filter(({ value }) => value !== undefined)
    .map(({ option, value, also }) => ({ ...options, [option!]: value, ...also }));
export const rock = { properties: { collides: true } };
