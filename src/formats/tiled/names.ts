/** The layers, properties and classes that a map has, against those that the options name. */
import { unsupported } from '../../model/errors.js';
import { counted } from '../../model/text.js';
import type { Input } from '../input.js';
import { listed, requireName } from '../tokens.js';
import { type Layer, layerName, namesOf } from './map.js';
import { propertyEntries } from './properties.js';
import type { Thing, Tileset } from './tilesets.js';

export class Names {
  /** Every property with its value, wherever it is set. */
  readonly entries: readonly [string, unknown][];
  readonly properties: readonly string[];
  readonly classes: readonly string[];

  constructor(
    readonly input: Input,
    readonly layers: readonly Layer[],
    readonly tilesets: readonly Tileset[],
    objects: readonly Thing[],
  ) {
    const tiles = tilesets.flatMap(({ plain, byId }) => [plain, ...byId.values()]);
    const things = [...tiles, ...objects];
    this.entries = propertyEntries([...things, ...layers].map(({ properties }) => properties));
    this.properties = [...new Set(this.entries.map(([name]) => name))];
    this.classes = things.flatMap(({ className }) => className ?? []);
  }

  /** Grid Engine's rules hold in a map made for it, unless its walls are named in another way. */
  get isGridEngine(): boolean {
    const { wallLayer, wallProperty, readCell } = this.input.options;
    const isOverruled = readCell || (wallLayer?.length && !wallProperty?.includes('ge_collide'));
    return !isOverruled && this.properties.some((name) => name.startsWith('ge_'));
  }

  get summary(): string {
    return `Its layers: ${listed(this.layers.map(layerName))}. Its properties: ${listed(this.properties)}`;
  }

  /** Refuses a name that the map does not have. */
  check(): void {
    const {
      layer = [],
      wallLayer = [],
      wallProperty = [],
      wallClass = [],
      costLayer = {},
      costProperty,
      ignore = [],
    } = this.input.options;
    const { properties, summary } = this;
    const layers = this.layers.flatMap(namesOf);
    for (const name of [...layer, ...wallLayer, ...Object.keys(costLayer)])
      requireName('layer', name, layers, summary);
    // Costs by direction alone are left out by naming the plain cost.
    const hasDirected =
      costProperty === 'ge_cost' && properties.some((name) => name.startsWith('ge_cost_'));
    for (const mark of costProperty && !hasDirected
      ? [...wallProperty, costProperty]
      : wallProperty) {
      const name = properties.includes(mark) ? mark : mark.split('=')[0];
      if (!properties.includes(name)) this.throwTilesetFailure();
      requireName('property', name, properties, summary);
    }
    for (const name of wallClass)
      requireName('class', name, this.classes, `Its classes: ${listed(this.classes)}`);
    for (const name of ignore)
      requireName(
        'layer, property or class',
        name,
        [...layers, ...properties, ...this.classes],
        summary,
      );
  }

  throwTilesetFailure(): void {
    const failure = this.tilesets.find((tileset) => tileset.failure)?.failure;
    if (failure) throw failure;
  }

  /** The layers that make the grid. One that is named for its walls or its cost always does. */
  counted(): Layer[] {
    const { layer: only, ignore = [], wallLayer = [], costLayer = {} } = this.input.options;
    const storey = new Set(this.#storey());
    const isAmong = (layer: Layer, names: readonly string[]): boolean =>
      namesOf(layer).some((name) => names.includes(name));
    const isChosen = (layer: Layer): boolean =>
      isAmong(layer, [...wallLayer, ...Object.keys(costLayer)]) ||
      (!isAmong(layer, ignore) && (!only?.length || isAmong(layer, only)));
    return this.layers.filter(
      (layer) => (storey.has(layer) || layer.chunks.length === 0) && isChosen(layer),
    );
  }

  /**
   * Grid Engine stacks storeys, such as a bridge and the road below. Each is the tile layers above
   * one character layer, up to and with the next.
   */
  #storey(): readonly Layer[] {
    const { input, layers } = this;
    const tops = layers.filter((layer) => layer.charLayer !== undefined);
    const names = tops.map((layer) => layer.charLayer!);
    const { charLayer, layer: only } = input.options;
    if (charLayer !== undefined)
      requireName('character layer', charLayer, names, `It has: ${listed(names)}`);
    else if (tops.length === 0 || only?.length || !this.isGridEngine) return layers;
    else if (tops.length > 1) {
      const cause = `the map has ${counted(tops.length, 'storey')} ("ge_charLayer"), and a grid has one`;
      const flags = names.slice(0, 10).map((name) => input.flag('charLayer', name));
      throw unsupported(tops[1].path, `${cause}; pass ${flags.join(' or ')}`);
    }
    const index = names.indexOf(charLayer ?? names[0]);
    return layers.slice(layers.indexOf(tops[index - 1]) + 1, layers.indexOf(tops[index]) + 1);
  }
}
