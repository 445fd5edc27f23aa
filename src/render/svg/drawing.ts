/** What all the layers of one picture share: its viewport, and the legend and notes that they add to. */
import type { Cell } from '../../model/grid/types.js';
import { grouped } from '../../model/text.js';
import type { Scene } from '../../scene/scene.js';
import { areaOf, contains } from '../view.js';
import { type Viewport, viewportOf, centreOf } from './viewport.js';
import { drawIcons, type Icon, ICONS } from './icons.js';
import { path } from './markup.js';
import { countsOf, drawShading, shadesByRank } from './shading.js';

/** The side of the cell on which a legend draws its samples, around the point (0, 0). */
export const SAMPLE_SIZE = 18;

const MOST_ICONS = 500;
const WASH_OPACITIES = ['.45', '.6', '.8'];
/** A wash is drawn in strokes, and these icons have their colour in their fill. */
const WASH_PAINTS: Readonly<Record<string, string>> = {
  mover: 'trail',
  patrol: 'beat',
  origin: 'vacated',
};

export class Drawing {
  readonly scene: Scene;
  readonly view: Viewport;
  /** A sample of each thing drawn, by its meaning. */
  readonly legend = new Map<string, string>();
  /** A fleet's names, each with its mover's mark. */
  readonly roster: [name: string, sample: string][] = [];
  readonly notes: string[] = [];
  /** Rules that only this picture needs. */
  readonly css: string[] = [];
  /** The side of the cell that icons are sized for: on a large map, more than a real one. */
  readonly iconSize: number;

  constructor(scene: Scene) {
    this.scene = scene;
    this.view = viewportOf(areaOf(scene));
    this.iconSize = iconSizeFor(this.view, scene.starts.length);
  }

  /** The icon of whatever moves, and its size. */
  get figure(): [icon: Icon, size: number] {
    const { figure, moverSize } = this.scene;
    return moverSize === 1 ? [ICONS[figure], this.iconSize] : [ICONS.body, this.bodySize];
  }

  /** The side of the square that a mover covers. */
  get bodySize(): number {
    return Math.max(this.iconSize, this.scene.moverSize * this.view.cell);
  }

  /** An icon on each cell, or where they are too many for that, a wash of its colour. */
  icons(icon: Icon, meaning: string, cellsOf: () => Iterable<Cell>, size = this.iconSize): string {
    const shown: Cell[] = [];
    for (const cell of cellsOf())
      if (contains(this.view.area, cell) && shown.push(cell) > MOST_ICONS) break;
    if (shown.length > MOST_ICONS)
      return this.wash(WASH_PAINTS[icon.paint] ?? icon.paint, meaning, cellsOf);
    if (shown.length > 0) this.explainIcon(icon, meaning);
    const points = shown.map((cell) => centreOf(this.view, cell));
    return drawIcons(icon, size, points);
  }

  explainIcon(icon: Icon, meaning: string): void {
    const size = icon.paint === 'origin' ? 1.5 * SAMPLE_SIZE : SAMPLE_SIZE;
    this.legend.set(meaning, drawIcons(icon, size, [[0, 0]]));
  }

  explainShade(paint: string, meaning: string, opacity?: string): void {
    const attributes = { 'stroke-width': 14, 'stroke-linecap': 'butt', opacity };
    this.legend.set(meaning, path('M-7 0h14', { class: `gm-${paint}`, ...attributes }));
  }

  /** Owns up to a sample. */
  noteShare(shown: number, all: number, what: string): void {
    if (shown < all) this.notes.push(`Showing ${grouped(shown)} of ${grouped(all)} ${what}.`);
  }

  /** Shades the cells, the more strongly the closer they lie. */
  wash(paint: string, meaning: string, cellsOf: () => Iterable<Cell>): string {
    this.explainShade(paint, meaning, WASH_OPACITIES[1]);
    return drawShading(this.view, {
      paint,
      finest: 3,
      shadesOf: (blocks) => shadesByRank(countsOf(cellsOf(), blocks), 0, WASH_OPACITIES.length),
      attributesOf: (shade) => ({ opacity: WASH_OPACITIES[shade - 1] }),
    });
  }
}

export function iconSizeFor({ cell }: Viewport, count: number): number {
  return Math.max(cell, count <= 20 ? 18 : count <= 200 ? 11 : 7);
}

/** At most `most` of the items, evenly spread. */
export function sampleOf<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.floor((i * items.length) / most)]);
}
