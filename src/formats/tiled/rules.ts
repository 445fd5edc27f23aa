/**
 * What a tile or an object means for the grid, by its properties and the options. For a property
 * that starts with `ge_`, the meaning is that of Grid Engine's GridTilemap.
 */
import { invalid, unsupported } from '../../model/errors.js';
import { describeValue, quote } from '../../model/text.js';
import type { Input } from '../input.js';
import {
  saysFloor,
  saysWall,
  suggestsCost,
  suggestsFloor,
  suggestsOneWay,
  suggestsWall,
} from '../names.js';
import type { ParseOptions, Reading } from '../options.js';
import { SIDES } from './floor.js';
import { type ListedSides, listedSides } from './listed-sides.js';
import { type Layer, layerName, namesOf } from './map.js';
import type { Names } from './names.js';
import type { Placed } from './paint.js';
import { isOff, isOn } from './properties.js';
import type { Sign } from './signs.js';
import { WITHOUT_FLIPS } from './tile-ids.js';

/** What something does to the cells that it covers. */
export interface Effect {
  readonly isWall?: boolean;
  /** The `SIDES` from which it cannot be entered. */
  readonly noEntry?: number;
  /** They take the place of those that are listed below it. */
  readonly listed?: ListedSides;
  readonly cost?: number;
  /** Whether its cost gives way to a higher one below it, as in Grid Engine. */
  readonly isLeastCost?: boolean;
  readonly signs: readonly Sign[];
}

/** The properties of Phaser, Grid Engine and Excalibur. */
const isEngineMark = (name: string): boolean =>
  name === 'collides' || name === 'ge_collide' || name.toLowerCase() === 'solid';

const isPlainMark = (name: string, value: unknown): boolean =>
  isOn(value) ? saysWall(name) : isOff(value) && saysFloor(name);

export const namesWalls = ({
  wallLayer,
  wallProperty,
  wallTile,
  freeTile,
}: ParseOptions): boolean =>
  [wallLayer, wallProperty, wallTile, freeTile].some((list) => list?.length);

const isAmong = (id: number, ranges: readonly (number | string)[] = []): boolean =>
  ranges.some((range) => {
    const [low, high = low] = String(range).split('-').map(Number);
    return id >= low && id <= high;
  });

const areAlike = (a: Placed, b: Placed): boolean =>
  a.layer === b.layer &&
  a.gid === b.gid &&
  a.thing.properties === b.thing.properties &&
  a.thing.className === b.thing.className &&
  a.thing.shapes === b.thing.shapes;

/** A thing in its layer, less what is ignored. Its own properties come before the layer's. */
class Subject {
  readonly properties = new Map<string, unknown>();
  readonly className?: string;
  readonly path: string;
  readonly signs: Sign[] = [];

  constructor(
    readonly placed: Placed,
    ignored: readonly string[] = [],
  ) {
    const { thing, layer, object } = placed;
    for (const { properties } of [layer, thing])
      for (const name of properties.names())
        if (!ignored.includes(name)) this.properties.set(name, properties.get(name));
    if (!ignored.includes(thing.className ?? '')) this.className = thing.className;
    this.path = (object ?? layer).path;
  }

  /** `NAME=VALUE`, or a switch: Tiled's type `bool`, or one typed in as text or as a number. */
  has(mark: string): boolean {
    const [, name, wanted] = /^(.+?)=(.*)$/s.exec(this.properties.has(mark) ? '' : mark) ?? [];
    const value = this.properties.get(name ?? mark);
    if (value === undefined) return false;
    if (name) return String(value) === wanted || (isOff(wanted) && isOff(value));
    if (isOn(value) || isOff(value)) return isOn(value);
    const cause = `expected true or false for the property ${quote(mark)}, found ${describeValue(value)}`;
    throw invalid(this.path, `${cause}; for walls by a value, write --wall-property NAME=VALUE`);
  }

  suspect(
    about: Sign['about'],
    what: string,
    name: string,
    use: Reading,
    more?: Partial<Sign>,
  ): void {
    const subject = `the ${what} ${quote(name)}`;
    this.signs.push({ about, subject, use, dismiss: { ignore: [name] }, path: this.path, ...more });
  }
}

export class Rules {
  /** The defaults that have made a wall so far, as the options that would do the same. */
  readonly inForce: { wallProperty?: string[]; wallClass?: string[]; wallShapes?: true } = {};
  readonly wallLayers = new Set<Layer>();
  /** Whether the map has an engine's property, even if that marks nothing. */
  readonly isEngineKnown: boolean;
  /** The surest kind of mark that the map or its tilesets have. Only that one makes walls unasked. */
  readonly surest: 'engine' | 'name' | 'shape';
  readonly #input: Input;
  #last?: { placed: Placed; effect: Effect };

  constructor({ input, entries, classes }: Names) {
    this.#input = input;
    const isKept = (name: string): boolean => !input.options.ignore?.includes(name);
    const kept = entries.filter(([name]) => isKept(name));
    const ofEngine = kept.filter(([name]) => isEngineMark(name) || name.startsWith('ge_collide'));
    const isNamed =
      kept.some((entry) => isPlainMark(...entry)) ||
      [...new Set(classes)].filter(isKept).some(saysWall);
    this.isEngineKnown = ofEngine.length > 0;
    const isEngine = ofEngine.some(([name, value]) => !isOff(value) || name.startsWith('ge_'));
    this.surest = isEngine ? 'engine' : isNamed ? 'name' : 'shape';
  }

  /** A layer's objects are mostly alike, and their names take longer to read than they to paint. */
  effectOf(placed: Placed): Effect {
    if (!this.#last || !areAlike(this.#last.placed, placed))
      this.#last = { placed, effect: this.#readEffect(placed) };
    return this.#last.effect;
  }

  #readEffect(placed: Placed): Effect {
    const subject = new Subject(placed, this.#input.options.ignore);
    const { signs } = subject;
    const listed = listedSides(subject.properties);
    const isListed = this.#input.options.oneWay === 'listed';
    const oneWay = this.#oneWayOf(subject, listed?.names ?? []);
    // A game may draw its one-way regions among its walls.
    const isPassage = oneWay !== undefined && placed.object !== undefined;
    if (
      oneWay === 'wall' ||
      (!isPassage && (this.#isNamedWall(subject) || this.#isWall(subject)))
    ) {
      this.wallLayers.add(placed.layer);
      return { isWall: true, signs: [] };
    }
    return {
      noEntry: oneWay,
      listed: isListed ? listed : undefined,
      ...this.#costOf(subject),
      signs,
    };
  }

  #isNamedWall(subject: Subject): boolean {
    const {
      wallLayer = [],
      wallProperty = [],
      wallClass = [],
      wallShapes,
      wallTile,
      freeTile,
    } = this.#input.options;
    const { thing, layer, gid } = subject.placed;
    const id = gid & WITHOUT_FLIPS;
    return Boolean(
      namesOf(layer).some((name) => wallLayer.includes(name)) ||
      wallProperty.some((mark) => subject.has(mark)) ||
      wallClass.includes(subject.className ?? '') ||
      (wallShapes && thing.shapes?.length) ||
      (id > 0 && (isAmong(id, wallTile) || (freeTile?.length && !isAmong(id, freeTile)))),
    );
  }

  /** Whether a default makes it a wall. Whatever else suggests one becomes a sign. */
  #isWall(subject: Subject): boolean {
    const { options } = this.#input;
    const { thing, layer } = subject.placed;
    const { className = '' } = subject;
    const hasDefaults = !namesWalls(options);
    const takesPlain = hasDefaults && this.surest !== 'engine';
    const found = (key: 'wallProperty' | 'wallClass', mark: string): true => {
      if (!(this.inForce[key] ??= []).includes(mark)) this.inForce[key].push(mark);
      return true;
    };
    for (const [name, value] of subject.properties) {
      if (suggestsOneWay(name)) continue;
      const isSwitch = isOn(value) || isOff(value);
      const mark = isOn(value) ? name : `${name}=${String(value)}`;
      if (hasDefaults && isEngineMark(name) && (isSwitch || !/solid/i.test(name))) {
        if (!subject.has(name)) continue;
        // Excalibur passes over a hidden layer, which a game of its own may not.
        if (layer.isVisible || !/solid/i.test(name)) return found('wallProperty', name);
        subject.suspect('walls', 'hidden layer', layerName(layer), {
          wallLayer: [layerName(layer)],
        });
        continue;
      }
      if (takesPlain && isPlainMark(name, value)) return found('wallProperty', mark);
      const suggests = isOn(value)
        ? suggestsWall(name)
        : isOff(value)
          ? suggestsFloor(name)
          : saysWall(name) || saysWall(String(value));
      if (suggests) subject.suspect('walls', 'property', name, { wallProperty: [mark] });
    }
    // An engine's own `collides: false` leaves no doubt about a tile.
    if (
      thing.properties
        .names()
        .some((name) => isEngineMark(name) && isOff(subject.properties.get(name)))
    ) {
      this.#suspectLayer(subject);
      return false;
    }
    if (takesPlain && saysWall(className)) return found('wallClass', className);
    if (suggestsWall(className))
      subject.suspect('walls', 'class', className, { wallClass: [className] });
    if (thing.shapes?.length && options.wallShapes === undefined) {
      if (hasDefaults && this.surest === 'shape') return (this.inForce.wallShapes = true);
      const more = { subject: "a tile's collision shape", dismiss: { wallShapes: false } };
      subject.suspect('walls', '', '', { wallShapes: true }, more);
    }
    this.#suspectLayer(subject);
    return false;
  }

  /** In a layer of tiles of which some are marked, the rest are doors and shadows. */
  #suspectLayer(subject: Subject): void {
    const { layer, object } = subject.placed;
    const name = layerName(layer);
    const isVoid = (): boolean => !object && this.wallLayers.has(layer);
    if (suggestsWall(name))
      subject.suspect('walls', 'layer', name, { wallLayer: [name] }, { isVoid });
  }

  /** The sides that it cannot be entered from; nothing if it is not one-way. */
  #oneWayOf(subject: Subject, lists: readonly string[]): number | 'wall' | undefined {
    const { oneWay } = this.#input.options;
    const { properties, className = '', placed } = subject;
    const isSet = (name: string): boolean =>
      suggestsFloor(name) ? !isOn(properties.get(name)) : !isOff(properties.get(name));
    const names = [
      ...[...properties.keys()].filter(isSet),
      ...[className, layerName(placed.layer)].filter((name) => !suggestsWall(name)),
    ].filter(suggestsOneWay);
    if (names.length === 0) return undefined;
    if (oneWay === 'wall') return oneWay;
    if (oneWay === 'free') return 0;
    const shut = SIDES.filter(({ name }) => names.includes(`ge_collide_${name}`));
    for (const name of names) {
      // A barrier lies between side neighbours, and also stops the diagonal steps that pass it.
      const isGridEngine = name.startsWith('ge_collide_');
      if (isGridEngine && shut.some((side) => name.includes(side.name))) continue;
      const listsSides = lists.includes(name);
      if (listsSides && oneWay === 'listed') continue;
      const dismiss = isGridEngine ? { ignore: [name] } : { oneWay: 'free' };
      const more = { subject: quote(name), dismiss, listsSides };
      subject.suspect('oneWay', '', '', { oneWay: 'wall' }, more);
    }
    return shut.reduce((sides, side) => sides | (1 << SIDES.indexOf(side)), 0);
  }

  #costOf(subject: Subject): Pick<Effect, 'cost' | 'isLeastCost'> {
    const { costLayer = {}, costProperty: chosen } = this.#input.options;
    const { properties, placed } = subject;
    const layer = namesOf(placed.layer).findLast((name) => Object.hasOwn(costLayer, name));
    if (layer !== undefined) return { cost: costLayer[layer] };
    if (chosen === false) return {};
    const has = (name: string): boolean => properties.has(name);
    const isDirected = chosen === undefined && SIDES.some(({ name }) => has(`ge_cost_${name}`));
    const used = isDirected ? 'ge_cost' : (chosen ? [chosen] : ['ge_cost', 'cost']).find(has);
    for (const [name, value] of used ? [] : properties)
      if (suggestsCost(name) && Number(value) > 0 && Number(value) !== 1 && !name.startsWith('ge_'))
        subject.suspect('costs', 'property', name, { costProperty: name });
    if (used === undefined) return {};
    if (used !== 'ge_cost') return { cost: this.#readCost(subject, used, 0) };
    // Grid Engine takes 0 for no cost at all, and never goes below 1.
    const read = (name: string): number =>
      has(name) ? this.#readCost(subject, name, -Infinity) : 0;
    const costs = SIDES.map(({ name }) =>
      Math.max(1, (isDirected && read(`ge_cost_${name}`)) || read('ge_cost')),
    );
    if (costs.some((cost) => cost !== costs[0])) throw this.#directedCost(subject);
    return { cost: costs[0], isLeastCost: true };
  }

  #readCost({ properties, path }: Subject, name: string, above: number): number {
    const value = properties.get(name);
    const cost = typeof value === 'string' ? Number(value) : value;
    if (typeof cost === 'number' && cost > above && cost < Infinity) return cost;
    const advice = `if it is not the cost of a step, pass ${this.#input.flag('costProperty', false)}`;
    const cause = `expected a number above 0 for the property ${quote(name)}, found ${describeValue(value)}`;
    throw invalid(path, `${cause}; ${advice}`);
  }

  #directedCost({ properties, path }: Subject): Error {
    const name = [...properties.keys()].find((each) => each.startsWith('ge_cost_'))!;
    const cause = `a tile's cost depends on the side from which it is entered (${quote(name)}), which a grid cannot express`;
    const flags = `${this.#input.flag('costProperty', 'ge_cost')} or ${this.#input.flag('costProperty', false)}`;
    return unsupported(path, `${cause}; to leave that out, pass ${flags}`);
  }
}
