/** The scenarios of a batch, each with the map that it names. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, win32 } from 'node:path';
import { parseScenario } from '../../formats/index.js';
import { GridmovesError } from '../../index.js';
import { quote } from '../../model/text.js';
import { type ParsedMap, readMap } from '../actions/map-problem.js';
import { UsageError } from '../errors.js';
import { type Input, readInput } from '../input.js';

/** From a scenario's folder. Moving AI's archive of maps unpacks as mapf-map. */
const MAP_FOLDERS = ['.', '..', 'maps', '../maps', '../map', '../mapf-map'];

export interface Source {
  readonly scenario: string;
  mapName?: string;
  rowCount?: number;
  /** One of these two is present. */
  map?: ParsedMap;
  error?: unknown;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** `inputs` gets every file that is read. */
export function readSources(
  names: readonly string[],
  flags: { maps?: string; quiet?: boolean },
  inputs: Input[],
): Source[] {
  if (flags.maps !== undefined && !isFolder(flags.maps))
    throw new UsageError(`--maps: ${flags.maps} is not a folder`);
  const maps = new Map<string, ParsedMap>();
  const read = (path: string): Input => inputs[inputs.push(readInput(path)) - 1];

  const sources = [...new Set(names.flatMap(scenariosIn))].map((scenario) => {
    const source: Source = { scenario };
    try {
      const { source: text, file } = read(scenario);
      const rows = parseScenario(text, { file });
      if (rows.length === 0) throw new GridmovesError('invalid-input', 'it has no rows', { file });
      [source.mapName, source.rowCount] = [rows[0].map, rows.length];
      const path = findMap(rows[0].map, scenario, flags.maps);
      source.map = maps.get(path) ?? readMap(read(path), 'fleet', { quiet: flags.quiet });
      maps.set(path, source.map);
    } catch (error) {
      source.error = error;
    }
    return source;
  });
  // With nothing to run, the command was mistyped, and an earlier table should stay as it is.
  if (sources.every(({ map }) => !map)) throw sources[0].error;
  return sources;
}

function scenariosIn(name: string): string[] {
  if (name === '-') throw new UsageError('batch reads files, and not standard input');
  if (!isFolder(name)) return [name];
  // A Mac leaves a hidden twin beside each file in an archive.
  const files = readdirSync(name).filter((file) => /^[^.].*\.scen$/i.test(file));
  if (files.length === 0) throw new UsageError(`${name}: the folder has no .scen file`);
  const { compare } = new Intl.Collator('en', { numeric: true });
  return files.sort(compare).map((file) => join(name, file));
}

function findMap(name: string, scenario: string, folder: string | undefined): string {
  const near = MAP_FOLDERS.map((each) => join(dirname(scenario), each));
  const found = (folder === undefined ? [...near, '.'] : [folder])
    .flatMap((each) => [name.replaceAll('\\', '/'), win32.basename(name)].map((n) => join(each, n)))
    .find((path) => existsSync(path) && statSync(path).isFile());
  if (found) return found;
  const where = folder === undefined ? 'near it; name its folder with --maps' : `in ${folder}`;
  throw new UsageError(`${scenario}: its map ${quote(name)} is not ${where}`);
}
