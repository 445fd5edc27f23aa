/** Draws on a canvas in terms of cells. */
import type { Cell } from 'gridmoves';
import { type LinkArrow, noseOf } from '../../src/scene/marks.js';
import type { Size } from '../model/board.js';
import type { View } from './camera.js';
import type { Palette } from './palette.js';
import type { Icon } from '../../src/scene/icons.js';

const OUTLINE_SIDE = 100;
const OUTLINES = new Map<Icon, Path2D>();

/** The cells with `x0 <= x < x1` and `y0 <= y < y1`. */
export interface Area {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

export class Pen {
  readonly scale: number;
  readonly visible: Area;
  #font = '';

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
    readonly palette: Palette,
    board: Size,
  ) {
    const { left, top, scale, width, height } = view;
    this.scale = scale;
    this.visible = {
      x0: Math.max(0, Math.floor(-left / scale)),
      y0: Math.max(0, Math.floor(-top / scale)),
      x1: Math.min(board.width, Math.ceil((width - left) / scale)),
      y1: Math.min(board.height, Math.ceil((height - top) / scale)),
    };
    context.lineCap = context.lineJoin = 'round';
    context.textAlign = 'center';
    context.textBaseline = 'middle';
  }

  /** A thumbnail has no margin to write in. */
  get isMiniature(): boolean {
    return this.view.width < 200;
  }

  /** The middle of a column, on the canvas. */
  x(column: number): number {
    return this.view.left + (column + 0.5) * this.scale;
  }

  y(row: number): number {
    return this.view.top + (row + 0.5) * this.scale;
  }

  sees({ x, y }: Cell): boolean {
    const { x0, y0, x1, y1 } = this.visible;
    return x > x0 - 2 && x < x1 + 1 && y > y0 - 2 && y < y1 + 1;
  }

  eachVisibleCell(visit: (cell: Cell) => void): void {
    const { x0, y0, x1, y1 } = this.visible;
    for (let y = y0; y < y1; y++) for (let x = x0; x < x1; x++) visit({ x, y });
  }

  /** Begins a path that is a cell's rounded square, shrunk by `inset` pixels. */
  tile(cell: Cell, inset = 0): this {
    return this.tiles(cell, cell, inset);
  }

  /** One rounded box round the cells from a top-left one to a bottom-right one. */
  tiles(from: Cell, to: Cell, inset = 0): this {
    const { context, scale } = this;
    const side = scale - 2 * (Math.max(0.5, Math.round(scale * 0.05) / 2) + inset);
    const [width, height] = [side + (to.x - from.x) * scale, side + (to.y - from.y) * scale];
    const [left, top] = [this.x(from.x) - side / 2, this.y(from.y) - side / 2];
    context.beginPath();
    context.roundRect(left, top, width, height, Math.max(0, side * 0.13));
    return this;
  }

  circle({ x, y }: Cell, radius: number): this {
    this.context.beginPath();
    this.context.arc(this.x(x), this.y(y), radius, 0, 2 * Math.PI);
    return this;
  }

  /** Begins a path that is a disc, drawn out to a point if it faces some way. */
  body(cell: Cell, radius: number, angle?: number): this {
    if (angle === undefined) return this.circle(cell, radius);
    const [x, y] = [this.x(cell.x), this.y(cell.y)];
    const [left, tip, right] = noseOf(radius, angle);
    this.context.beginPath();
    this.context.arc(x, y, radius, Math.atan2(right.y, right.x), Math.atan2(left.y, left.x));
    this.context.lineTo(x + tip.x, y + tip.y);
    this.context.closePath();
    return this;
  }

  /** Begins a path that is a triangle, whose tip is `reach` pixels from the middle of the cell. */
  dart(cell: Cell, reach: number, angle: number): this {
    const [x, y] = [this.x(cell.x), this.y(cell.y)];
    const [dx, dy] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    this.context.beginPath();
    this.context.moveTo(x + dx, y + dy);
    this.context.lineTo(x - 0.75 * dx - 0.7 * dy, y - 0.75 * dy + 0.7 * dx);
    this.context.lineTo(x - 0.75 * dx + 0.7 * dy, y - 0.75 * dy - 0.7 * dx);
    return this;
  }

  line(cells: readonly Cell[]): this {
    return this.lines([cells]);
  }

  lines(lines: readonly (readonly Cell[])[]): this {
    this.context.beginPath();
    for (const cells of lines)
      cells.forEach(({ x, y }, i) => this.context[i ? 'lineTo' : 'moveTo'](this.x(x), this.y(y)));
    return this;
  }

  /** Begins a path that is a bowed arrow. */
  arrow({ curve: [tail, bend, tip], head }: LinkArrow): this {
    this.lines([head, [tip]]).context.quadraticCurveTo(
      this.x(bend.x),
      this.y(bend.y),
      this.x(tail.x),
      this.y(tail.y),
    );
    return this;
  }

  fill(color: string, alpha = 1): this {
    this.context.fillStyle = color;
    this.context.globalAlpha = alpha;
    this.context.fill();
    this.context.globalAlpha = 1;
    return this;
  }

  stroke(color: string, width: number, { alpha = 1, dash = 0 } = {}): this {
    const { context } = this;
    context.strokeStyle = color;
    context.lineWidth = width;
    context.globalAlpha = alpha;
    if (dash) context.setLineDash([dash, dash + width]);
    context.stroke();
    if (dash) context.setLineDash([]);
    context.globalAlpha = 1;
    return this;
  }

  /** Fills a shape that is drawn in a box of 24 by 24, centred on a cell and `side` pixels large. */
  glyph(shape: Path2D, { x, y }: Cell, side: number, color: string): void {
    const { context } = this;
    context.save();
    context.translate(this.x(x) - side / 2, this.y(y) - side / 2);
    context.scale(side / 24, side / 24);
    context.fillStyle = color;
    context.fill(shape, 'evenodd');
    context.restore();
  }

  /** One of the marks that the library's pictures have too, as on a cell of `side` pixels. */
  mark(mark: Icon, { x, y }: Cell, side: number, fill: string, edge: string, alpha = 1): void {
    const { context } = this;
    if (!OUTLINES.has(mark)) OUTLINES.set(mark, new Path2D(`M0 0${mark.shape(OUTLINE_SIDE)}`));
    const outline = OUTLINES.get(mark) as Path2D;
    context.save();
    context.translate(this.x(x), this.y(y));
    context.scale(side / OUTLINE_SIDE, side / OUTLINE_SIDE);
    context.fillStyle = fill;
    context.globalAlpha = alpha * Number(mark.fillOpacity ?? 1);
    context.fill(outline);
    context.strokeStyle = edge;
    context.lineWidth = mark.stroke * OUTLINE_SIDE;
    context.globalAlpha = alpha;
    context.stroke(outline);
    context.restore();
  }

  /** Setting a font is slow, even to the one in use. */
  font(size: number, weight = 600): void {
    const font = `${weight} ${Math.round(size)}px system-ui, sans-serif`;
    if (font !== this.#font) this.context.font = this.#font = font;
  }

  text(text: string, { x, y }: Cell, color: string, widest = this.scale): void {
    this.context.fillStyle = color;
    this.context.fillText(text, this.x(x), this.y(y) + 1, widest);
  }

  /** Text on a capsule, `size` pixels high as set by `font`. */
  tag(text: string, at: Cell, size: number, color: string): void {
    const height = size * 1.45;
    const width = Math.max(height, this.context.measureText(text).width + size * 0.9);
    this.context.beginPath();
    this.context.roundRect(this.x(at.x) - width / 2, this.y(at.y) - height / 2, width, height, 99);
    this.stroke(this.palette.floor, 3).fill(color);
    this.text(text, at, this.palette.onMover, width);
  }
}
