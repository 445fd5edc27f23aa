/** Puts Tiled's XML (TMX maps, TSX tilesets) into the layout of its JSON. */
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { LIMITS } from '../../model/limits.js';
import { grouped, quote, shorten } from '../../model/text.js';
import type { Input } from '../input.js';
import type { JsonFile } from '../json/parse.js';
import { OTHER_SHAPES } from './map.js';

const ROOTS = ['map', 'tileset', 'template'] as const;

type Root = (typeof ROOTS)[number];
type Node = Record<string, unknown>;

/** Enough for a layer of 1,000 × 1,000 `<tile>` elements, at some 400 bytes of memory each. */
const MOST_ELEMENTS = 1_100_000;
const MOST_ATTRIBUTES = 1000;
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
const CLOSERS: Record<string, string> = { '<!--': '-->', '<![CDATA[': ']]>', '<?': '?>' };
const TEXT_ATTRIBUTES = new Set(['name', 'source', 'template', 'type', 'class']);

const elementsOf = (parent: XmlElement | undefined, name?: string): XmlElement[] =>
  (parent?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && (!name || child.name === name),
  );

export function parseTmx(input: Input): JsonFile {
  checkXmlLimits(input);
  // The parser allows nothing before the declaration, where a paste often has a blank line.
  const indent = input.text.indexOf('<');
  const root = parseRoot(input, indent);
  checkRoot(input, indent + root.start);
  const converter = new Converter();
  const value = converter[root.name as Root](root);
  return { value, offsetOf: (path) => indent + converter.offsetOf(value, path) };
}

function parseRoot(input: Input, indent: number): XmlElement {
  const xml = input.text.slice(indent);
  try {
    return parseXml(xml, { includeOffsets: true }).root!;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const cause = shorten(error.message.split(/ \(line \d/)[0], 100);
    throw input.error(indent + error.pos, `this XML is damaged or cut short: ${cause}`);
  }
}

/** The parser recurses, and keeps every element. */
function checkXmlLimits(input: Input): void {
  let depth = 0;
  let count = 0;
  let attributes = 0;
  const tags = /<(?:!--|!\[CDATA\[|\/|[^\s!])|\/>|=\s?["']/g;
  for (let tag = tags.exec(input.text); tag; tag = tags.exec(input.text)) {
    const [mark] = tag;
    attributes = mark[0] === '=' ? attributes + 1 : 0;
    if (attributes > MOST_ATTRIBUTES) {
      const detail = `this element is above the limit of ${grouped(MOST_ATTRIBUTES)} attributes`;
      throw input.tooLarge(tag.index, detail);
    }
    if (attributes > 0) continue;
    if (mark.includes('/')) {
      depth--;
      continue;
    }
    if (mark in CLOSERS) tags.lastIndex = input.text.indexOf(CLOSERS[mark], tag.index);
    else if (++depth > LIMITS.nesting) throw input.tooDeep(tag.index);
    if (tags.lastIndex < 0) return;
    if (depth === 1 && !(mark in CLOSERS)) checkRoot(input, tag.index);
    if (++count > MOST_ELEMENTS) {
      const advice = 'in Tiled, set the tile layer format to CSV or Base64';
      const detail = `the file is above the limit of ${grouped(MOST_ELEMENTS)} XML elements; ${advice}`;
      throw input.tooLarge(tag.index, detail);
    }
  }
}

function checkRoot(input: Input, offset: number): void {
  const [name] = input.text.slice(offset + 1, offset + 100).split(/[\s/>]/);
  if (!ROOTS.includes(name as Root))
    throw input.error(offset, `expected a Tiled map, found XML whose root is ${quote(name)}`);
}

const numberIfAny = (text: string): number | string =>
  /^-?\d{1,15}(?:\.\d+)?(?:e[-+]?\d+)?$/i.test(text) ? Number(text) : text;

class Converter {
  readonly #offsets = new Map<unknown, number>();

  /** The start of the innermost element on a path. */
  offsetOf(root: Node, path: string): number {
    let node: unknown = root;
    let offset = this.#offsets.get(root) ?? 0;
    for (const step of path.split(/[.[\]]+/)) {
      node = (node as Node | undefined)?.[step];
      offset = this.#offsets.get(node) ?? offset;
    }
    return offset;
  }

  map(element: XmlElement): Node {
    const tilesets = elementsOf(element, 'tileset').map((child) => this.tileset(child));
    return this.#node(element, { tilesets, layers: this.#layers(element) });
  }

  tileset(element: XmlElement): Node {
    const tiles = elementsOf(element, 'tile').map((tile) => {
      const [image] = elementsOf(tile, 'image').map((child) => this.#node(child));
      const objects = elementsOf(elementsOf(tile, 'objectgroup')[0], 'object').map((child) =>
        this.#object(child),
      );
      const size = { imagewidth: image?.width, imageheight: image?.height };
      return this.#node(tile, { ...size, objectgroup: { objects } });
    });
    const [tileoffset] = elementsOf(element, 'tileoffset').map((child) => this.#node(child));
    return this.#node(element, { type: 'tileset', tiles, tileoffset });
  }

  template(element: XmlElement): Node {
    const [tileset] = elementsOf(element, 'tileset').map((child) => this.tileset(child));
    const [object] = elementsOf(element, 'object').map((child) => this.#object(child));
    return this.#node(element, { type: 'template', tileset, object });
  }

  #node(element: XmlElement, more?: Node): Node {
    const attributes = Object.entries(element.attributes).map(([key, text]) => [
      key,
      TEXT_ATTRIBUTES.has(key) ? text : numberIfAny(text),
    ]);
    const node = { ...Object.fromEntries(attributes), properties: propertiesOf(element), ...more };
    this.#offsets.set(node, element.start);
    return node;
  }

  #layers(parent: XmlElement): Node[] {
    return elementsOf(parent)
      .filter(({ name }) => LAYER_TYPES.has(name))
      .map((element) =>
        this.#node(element, {
          type: LAYER_TYPES.get(element.name),
          layers: this.#layers(element),
          objects: elementsOf(element, 'object').map((object) => this.#object(object)),
          ...this.#tiles(elementsOf(element, 'data')[0]),
        }),
      );
  }

  #object(element: XmlElement): Node {
    const shapes = elementsOf(element).filter(({ name }) => OTHER_SHAPES.includes(name));
    return this.#node(
      element,
      Object.fromEntries(shapes.map((shape) => [shape.name, pointsOf(shape) ?? true])),
    );
  }

  #tiles(data: XmlElement | undefined): Node {
    if (!data) return {};
    const { encoding, compression } = data.attributes;
    const contentOf = (element: XmlElement): unknown =>
      encoding
        ? element.text
        : elementsOf(element, 'tile').map(({ attributes }) => numberIfAny(attributes.gid ?? '0'));
    const chunks = elementsOf(data, 'chunk').map((chunk) =>
      this.#node(chunk, { data: contentOf(chunk) }),
    );
    // A layer of an infinite map may have no chunks at all.
    const isBlank = elementsOf(data).length === 0 && data.text.trim() === '';
    if (chunks.length > 0 || isBlank) return { encoding, compression, chunks };
    return { encoding, compression, data: contentOf(data) };
  }
}

/** `0,0 16,0` in a polygon or a polyline. */
function pointsOf({ attributes }: XmlElement): Node[] | undefined {
  return attributes.points?.match(/\S+/g)?.map((pair) => {
    const [x, y = ''] = pair.split(',').map(numberIfAny);
    return { x, y };
  });
}

/** As JSON would have it. */
function typed(text: string, type: string | undefined): unknown {
  if (type === 'bool' && /^(?:true|false)$/.test(text)) return text === 'true';
  return type === 'int' || type === 'float' || type === 'object' ? numberIfAny(text) : text;
}

function propertiesOf(owner: XmlElement): Node | undefined {
  const elements = elementsOf(elementsOf(owner, 'properties')[0], 'property');
  if (elements.length === 0) return undefined;
  return Object.fromEntries(
    elements.map((element) => {
      const { name = '', type, value = element.text } = element.attributes;
      return [name, propertiesOf(element) ?? typed(value, type)];
    }),
  );
}
