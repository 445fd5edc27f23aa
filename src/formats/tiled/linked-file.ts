import { invalid } from '../../model/errors.js';
import { type Fields, isRecord } from '../../model/read/values.js';
import { quote, shorten } from '../../model/text.js';
import { Input } from '../input.js';
import { parseJson } from '../json/parse.js';
import { parseTmx } from './tmx.js';

export interface Link {
  readonly type: 'tileset' | 'template';
  /** The file's path from the map's folder. */
  readonly source: string;
  /** Where the map names it. */
  readonly path: string;
}

/** Old tilesets do not state their type. */
const typeOf = (fields: Fields): unknown =>
  fields.type ?? ('tilewidth' in fields && !('layers' in fields) && 'tileset');

/** Hands a file that the map names to `read`, whose errors are then placed in that file. */
export function readLinkedFile<T>(
  map: Input,
  { type, source, path }: Link,
  read: (fields: Fields) => T,
): T {
  const advice = `embed it in the map, or name the walls with ${map.flagToFill('wallLayer')}`;
  const content = map.readNamed(type, source, path, advice);
  const input = new Input(content, { file: shorten(source, 200) });
  const start = input.skipFiller(0);
  const file =
    input.text[start] === '<' ? parseTmx(input) : input.text[start] === '{' && parseJson(input);
  // What a stray file holds is not shown: the map may come from someone who should not see it.
  if (!file || !isRecord(file.value) || typeOf(file.value) !== type)
    throw invalid(path, `the file ${quote(source)} is not a Tiled ${type}`);
  return input.placing(file.offsetOf, () => read(file.value as Fields));
}
