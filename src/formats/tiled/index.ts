import type { PlainGrid } from '../../model/grid-spec.js';
import type { Input } from '../input.js';
import type { JsonFile } from '../json/parse.js';

export function readTiledMap(input: Input, json?: JsonFile): { grid: PlainGrid } {
  throw input.error(0, `Tiled maps in ${json ? 'JSON' : 'TMX'} cannot be read`, 'unsupported');
}
