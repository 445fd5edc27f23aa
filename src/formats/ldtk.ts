/** A level of an LDtk project: its IntGrid layer as walls, and its entities as named points. */
import { invalid, unexpected, unsupported } from '../model/errors.js';
import type { GridSize } from '../model/grid/data.js';
import { readGridSpec, writeGridSpec } from '../model/grid/spec.js';
import { checkCellCount } from '../model/read/shape.js';
import { type Fields, isRecord, keyPath, readList, readWhole } from '../model/read/values.js';
import { counted, grouped, quote, shorten } from '../model/text.js';
import { type NamedPoint, type ParsedMap, withNotes } from './content-types.js';
import { Input } from './input.js';
import { type JsonFile, parseJson } from './json/parse.js';
import { suggestsFloor, suggestsWall } from './names.js';
import type { ParseOptions, Source } from './options.js';
import { listed, requireName } from './tokens.js';

const MOST_VALUES_NAMED = 100;

type Level = Omit<ParsedMap, 'notes'>;

/** An object of the file, with its path and the name that the editor shows. */
interface Part {
  readonly fields: Fields;
  readonly path: string;
  readonly name: string;
}

/** An LDtk project or level, as a file or already parsed, and no other format. */
export function parseLdtk(source: Source | object, options?: ParseOptions): ParsedMap {
  const input = new Input(source, options);
  return withNotes(input, readLdtk(input, parseJson(input)));
}

export function readLdtk(input: Input, json: JsonFile): Level {
  return input.placing(json.offsetOf, () => {
    const root = partOf(json.value, '');
    const definitions = isRecord(root.fields.defs)
      ? partsOf(partOf(root.fields.defs, 'defs'), 'layers')
      : [];
    const level = chooseLevel(input, root);
    const { externalRelPath: source, layerInstances } = level.fields;
    if (layerInstances || typeof source !== 'string') return readLevel(input, level, definitions);
    const content = input.readNamed('level', source, keyPath(level.path, 'externalRelPath'));
    const file = new Input(content, { file: shorten(source, 200) }, input);
    // What a stray file holds is not shown: the project may come from someone who should not see it.
    if (!file.text.includes('"layerInstances"'))
      throw invalid(level.path, `the file ${quote(source)} is not an LDtk level`);
    const { value, offsetOf } = parseJson(file);
    return file.placing(offsetOf, () => readLevel(input, partOf(value, ''), definitions));
  });
}

function partOf(value: unknown, path: string): Part {
  if (!isRecord(value)) throw unexpected(path, 'an object', value);
  const name = value.identifier ?? value.__identifier;
  return { fields: value, path, name: typeof name === 'string' ? name : '' };
}

function partsOf({ fields, path }: Part, key: string): Part[] {
  const listPath = keyPath(path, key);
  return readList(fields[key] ?? [], listPath).map((item, i) => partOf(item, `${listPath}[${i}]`));
}

function chooseLevel(input: Input, root: Part): Part {
  const inWorlds = partsOf(root, 'worlds').flatMap((world) =>
    partsOf(world, 'levels').map((level) => ({ ...level, world: world.name })),
  );
  const worldOf = new Map(inWorlds.map(({ name, world }) => [name, world]));
  const shared = new Set(
    inWorlds.flatMap(({ name, world }) => (worldOf.get(name) === world ? [] : name)),
  );
  const isLevel = 'layerInstances' in root.fields;
  const levels: (Part & { world?: string })[] = isLevel
    ? [root]
    : [...partsOf(root, 'levels'), ...inWorlds];
  // Two worlds may each have a level of one name.
  const names = levels.map(({ name, world }) => (shared.has(name) ? `${world}/${name}` : name));
  const { level } = input.options;
  if (levels.length === 0) throw invalid('levels', 'this LDtk project has no level');
  if (level === undefined && levels.length > 1) {
    const cause = `the project has ${counted(levels.length, 'level')}: ${listed(names)}`;
    throw invalid('', `${cause}; name one, as with ${input.flag('level', names[0])}`);
  }
  if (level !== undefined) requireName('level', level, names, `Its levels: ${listed(names)}`);
  return levels[names.indexOf(level ?? names[0])];
}

function chooseLayers(input: Input, all: readonly Part[]): Part[] {
  const layers = all.filter(({ fields }) => fields.__type === 'IntGrid');
  const names = layers.map(({ name }) => name);
  const { wallLayer = [] } = input.options;
  if (layers.length === 0)
    throw unsupported(
      '',
      `the level has no IntGrid layer to give walls. Its layers: ${listed(all.map(({ name }) => name))}`,
    );
  for (const name of wallLayer)
    requireName('IntGrid layer', name, names, `It has: ${listed(names)}`);
  if (wallLayer.length > 0) return layers.filter(({ name }) => wallLayer.includes(name));
  if (layers.length === 1) return layers;
  const likeliest = names.toSorted((a, b) => Number(suggestsWall(b)) - Number(suggestsWall(a)));
  const flags = likeliest.slice(0, 10).map((name) => input.flag('wallLayer', [name]));
  throw invalid(
    '',
    `the level has ${counted(layers.length, 'IntGrid layer')}; pass ${flags.join(' or ')}`,
  );
}

function sizeOf({ fields, path }: Part): GridSize {
  const [width, height] = ['__cWid', '__cHei'].map((key) =>
    readWhole(fields[key], `${path}.${key}`, 1),
  );
  checkCellCount({ width, height }, `${path}.__cWid`);
  return { width, height };
}

const shiftOf = ({ fields }: Part, axis: string): number =>
  Number(fields[`__pxTotalOffset${axis}`] ?? 0);

function readLevel(input: Input, level: Part, definitions: readonly Part[]): Level {
  const all = partsOf(level, 'layerInstances');
  const layers = chooseLayers(input, all);
  const size = sizeOf(layers[0]);
  const walls = new Uint8Array(size.width * size.height);
  for (const layer of layers) {
    const { width, height } = sizeOf(layer);
    const isShifted = ['X', 'Y'].some(
      (axis) =>
        2 * Math.abs(shiftOf(layer, axis) - shiftOf(layers[0], axis)) >
        Number(layer.fields.__gridSize),
    );
    if (width !== size.width || height !== size.height || isShifted)
      throw unsupported(
        layer.path,
        `the layers ${listed([layers[0].name, layer.name])} have cells of different sizes, or in different places`,
      );
  }
  const names = layers.map((layer) => valueNames(layer, definitions));
  const known = names.flatMap((byValue) => [...byValue.values()]);
  for (const mark of [...(input.options.wall ?? []), ...(input.options.free ?? [])])
    if (!/^\d+$/.test(mark))
      requireName('IntGrid value', mark, known, `Its named values: ${listed(known)}`);
  layers.forEach((layer, i) => paintLayer(input, layer, names[i], walls));
  const points = all.flatMap((layer) => pointsOf(layer, layers[0], size));
  const grid = writeGridSpec(readGridSpec({ ...size, walls }, ''));
  return { format: 'ldtk', grid, points: points.length > 0 ? points : undefined };
}

/** The names that the project gives a layer's values. A level file alone has none. */
function valueNames(layer: Part, definitions: readonly Part[]): Map<number, string> {
  const definition = definitions.find(({ name }) => name === layer.name);
  const values = definition ? partsOf(definition, 'intGridValues').filter(({ name }) => name) : [];
  return new Map(values.map(({ fields, name }) => [Number(fields.value), name]));
}

/** 0 is an empty cell. All other values are walls, unless marks say which are. */
function paintLayer(
  input: Input,
  layer: Part,
  names: Map<number, string>,
  walls: Uint8Array,
): void {
  const path = `${layer.path}.intGridCsv`;
  if (!layer.fields.intGridCsv && layer.fields.intGrid)
    throw unsupported(layer.path, 'this layer is from before LDtk 0.8; save the project again');
  const values = readList(layer.fields.intGridCsv, path) as number[];
  if (values.length !== walls.length)
    throw invalid(
      path,
      `found ${counted(values.length, 'value')}, but the layer has ${grouped(walls.length)} cells`,
    );
  const { wall, free } = input.options;
  const isNamed = (value: number, marks: readonly string[] = []): boolean =>
    marks.includes(String(value)) || marks.includes(names.get(value)!);
  const isWall = (value: number): boolean =>
    wall?.length ? isNamed(value, wall) : value !== 0 && !isNamed(value, free);
  const isWallByValue = new Map<number, boolean>();
  values.forEach((value, cell) => {
    if (!isWallByValue.has(value))
      isWallByValue.set(readWhole(value, `${path}[${cell}]`), isWall(value));
    if (isWallByValue.get(value)) walls[cell] = 1;
  });
  const used = [...isWallByValue.keys()].filter(Boolean).sort((a, b) => a - b);
  if (!wall?.length && !free?.length)
    refuseUnclearValues(
      input,
      layer,
      used.map((value) => names.get(value) ?? String(value)),
    );
}

/** A value may as well be a ladder or the floor. With a name that says so, it is plainly a wall. */
function refuseUnclearValues(input: Input, layer: Part, used: readonly string[]): void {
  const isFloor = (name: string): boolean =>
    suggestsFloor(name) || /^(?:floor|path|road)s?$/i.test(name);
  const isWallLayer = suggestsWall(layer.name) || input.options.wallLayer?.includes(layer.name);
  const isPlain = (name: string): boolean =>
    /^\d+$/.test(name)
      ? !isFloor(layer.name) && (isWallLayer || used.length === 1)
      : suggestsWall(name);
  const unclear = used.filter((name) => !isPlain(name));
  if (unclear.length === 0) return;
  if (used.length > MOST_VALUES_NAMED)
    throw invalid(
      layer.path,
      `this layer has ${grouped(used.length)} values; name the free ones with ${input.flagToFill('free', ['VALUE'])}`,
    );
  const isInsideOut = isFloor(layer.name) || unclear.some(isFloor);
  const others = isInsideOut
    ? `if they are the floor, and empty cells are walls, pass ${input.flag('wall', ['0', ...used.filter(isPlain)])}`
    : `name any that are not with ${input.flagToFill('free', ['VALUE'])}`;
  const cause = `these values of the layer ${quote(layer.name)} may not be walls: ${listed(unclear)}`;
  throw invalid(layer.path, `${cause}; if they are, pass ${input.flag('wall', used)}; ${others}`);
}

/** Entities stand in the cell under their centre. Their layer may have another grid than the walls'. */
function pointsOf(layer: Part, wallLayer: Part, { width, height }: GridSize): NamedPoint[] {
  return partsOf(layer, 'entityInstances').flatMap(({ fields, name }) => {
    const [x, y] = ['X', 'Y'].map((axis, i) => {
      const at = (key: string): number => Number((fields[key] as unknown[] | undefined)?.[i] ?? 0);
      const toCentre = (0.5 - at('__pivot')) * Number(fields[i === 0 ? 'width' : 'height'] ?? 0);
      const pixel = at('px') + toCentre + shiftOf(layer, axis) - shiftOf(wallLayer, axis);
      return fields.px ? Math.floor(pixel / Number(wallLayer.fields.__gridSize)) : at('__grid');
    });
    return x >= 0 && y >= 0 && x < width && y < height ? { name, x, y } : [];
  });
}
