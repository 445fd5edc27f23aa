/**
 * The colour of every cell. On a small board each is a tile. Otherwise the cells in view are the
 * pixels of a bitmap, which is kept and stretched, so a frame costs the same however large the map.
 */
import type { Cell } from 'gridmoves';
import { forEachRun, type Motion } from '../../src/scene/motion.js';
import { cellsBetween, indexOf, isOn } from '../model/board.js';
import { isWall, layerOf, uses } from '../model/kinds.js';
import { hexOf, mix, type Palette, type Pixel, pixelOf, rampOf } from './palette.js';
import type { Area, Pen } from './pen.js';
import type { Picture } from './picture.js';
import { areTooManyToDraw, hasCrowd } from './trails.js';

const LEAST_SCALE_FOR_TILES = 14;
const MOST_TILES = 700;
const LEAST_SCALE_FOR_LINES = 7;
/** The bitmap reaches to multiples of this many pixels, so that small pans reuse it. */
const BLOCK = 128;

export type Shade = (x: number, y: number) => Pixel;

export function shadeOf({ board, tick, heat }: Picture, palette: Palette): Shade {
  const [floor, closed] = [palette.floor, palette.closed].map(pixelOf);
  // A crowd is drawn small, and would be lost among walls at full strength.
  const wall = mix(pixelOf(palette.wall), floor, hasCrowd(board) ? 0.6 : 0);
  const walls = layerOf(board, 'walls');
  const opensAt = layerOf(board, 'opensAt');
  const costs = layerOf(board, 'costs');
  const [costly, cheap] = [palette.costly, palette.cheap].map(pixelOf);
  const ramp = heat && rampOf(palette.heat);
  const now = groundTick(tick);
  return (x, y) => {
    const index = y * board.width + x;
    if (walls?.[index]) return wall;
    if (heat && ramp && heat.values[index] >= 0) {
      const share = (heat.values[index] - heat.least) / (heat.most - heat.least || 1);
      return ramp[Math.floor(Math.min(1, share) * 255)];
    }
    if (opensAt && opensAt[index] > now) return closed;
    const cost = costs?.[index] ?? 1;
    if (cost === 1) return floor;
    return cost < 1 ? cheap : mix(floor, costly, 1 - 1 / Math.sqrt(cost));
  };
}

/** A cell is shown open just before its tick, as a mover may already be on its way in. */
export function groundTick(tick: number): number {
  return Math.floor(tick + 0.75);
}

interface Sheet extends Area {
  /** Cells to a pixel. */
  readonly stride: number;
  /** Whatever its colours came from. */
  readonly sources: readonly unknown[];
}

export class Ground {
  readonly #bitmap = document.createElement('canvas');
  #sheet?: Sheet;

  draw(pen: Pen, picture: Picture): void {
    const { x0, y0, x1, y1 } = pen.visible;
    if (x1 <= x0 || y1 <= y0) return;
    const isSmall = picture.board.width * picture.board.height <= MOST_TILES;
    if (isSmall && pen.scale >= LEAST_SCALE_FOR_TILES) return drawTiles(pen, picture);
    const sheet = this.#sheetFor(pen, picture);
    const { context, view, scale } = pen;
    context.imageSmoothingEnabled = scale * sheet.stride * devicePixelRatio < 1;
    context.drawImage(
      this.#bitmap,
      view.left + sheet.x0 * scale,
      view.top + sheet.y0 * scale,
      (sheet.x1 - sheet.x0) * scale,
      (sheet.y1 - sheet.y0) * scale,
    );
    if (scale >= LEAST_SCALE_FOR_LINES) drawLines(pen);
  }

  #sheetFor({ visible, scale, palette }: Pen, picture: Picture): Sheet {
    const { board, tick, heat, motions } = picture;
    const stride = 2 ** Math.max(0, Math.floor(-Math.log2(scale)));
    const trodden = uses(board, 'pieces') && areTooManyToDraw(motions) ? motions : undefined;
    const clock = layerOf(board, 'opensAt') && groundTick(tick);
    const sources = [board, palette, heat, trodden, clock, stride];
    const old = this.#sheet;
    if (old && covers(old, visible) && sources.every((source, i) => source === old.sources[i])) {
      return old;
    }
    const block = BLOCK * stride;
    const sheet: Sheet = {
      stride,
      sources,
      x0: Math.floor(visible.x0 / block) * block,
      y0: Math.floor(visible.y0 / block) * block,
      x1: Math.min(board.width, Math.ceil(visible.x1 / block) * block),
      y1: Math.min(board.height, Math.ceil(visible.y1 / block) * block),
    };
    const image = imageOf(sheet, shadeOf(picture, palette));
    if (trodden) tread(image, sheet, trodden, palette);
    this.#bitmap.width = image.width;
    this.#bitmap.height = image.height;
    this.#bitmap.getContext('2d')?.putImageData(image, 0, 0);
    return (this.#sheet = sheet);
  }
}

function covers(outer: Area, inner: Area): boolean {
  return (
    outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 && outer.y1 >= inner.y1
  );
}

function imageOf({ x0, y0, x1, y1, stride }: Sheet, shade: Shade): ImageData {
  const image = new ImageData(Math.ceil((x1 - x0) / stride), Math.ceil((y1 - y0) / stride));
  const pixels = new Int32Array(image.data.buffer);
  for (let y = y0, i = 0; y < y1; y += stride) {
    for (let x = x0; x < x1; x += stride) pixels[i++] = shade(x, y);
  }
  return image;
}

/** Tints the cells that pieces cross, in place of more trails than a frame has time for. */
function tread(
  image: ImageData,
  { x0, y0, x1, y1, stride }: Sheet,
  motions: readonly Motion[],
  palette: Palette,
): void {
  const pixels = new Int32Array(image.data.buffer);
  const tint = mix(pixelOf(palette.floor), pixelOf(palette.mover), 0.2);
  const treadRun = (from: Cell, to: Cell): void => {
    for (const { x, y } of [from, ...cellsBetween(from, to)]) {
      if (x < x0 || y < y0 || x >= x1 || y >= y1) continue;
      const pixel = { x: Math.floor((x - x0) / stride), y: Math.floor((y - y0) / stride) };
      pixels[indexOf(image, pixel)] = tint;
    }
  };
  for (const motion of motions) forEachRun(motion, treadRun);
}

/** Walls that touch are joined, so that they read as one. */
function drawTiles(pen: Pen, picture: Picture): void {
  const { board } = picture;
  const shade = shadeOf(picture, pen.palette);
  const isWallAt = (x: number, y: number): boolean =>
    isOn(board, { x, y }) && isWall(board, { x, y });
  pen.eachVisibleCell((cell) => {
    const { x, y } = cell;
    const color = hexOf(shade(x, y));
    const joinsLeft = isWallAt(x, y) && isWallAt(x - 1, y);
    const joinsUp = isWallAt(x, y) && isWallAt(x, y - 1);
    const joinsBoth = joinsLeft && joinsUp && isWallAt(x - 1, y - 1);
    pen.tiles({ x: x - +joinsLeft, y: y - +joinsBoth }, cell).fill(color);
    if (joinsUp && !joinsBoth) pen.tiles({ x, y: y - 1 }, cell).fill(color);
  });
}

function drawLines({ context, view, scale, visible, palette }: Pen): void {
  const [left, top] = [view.left + visible.x0 * scale, view.top + visible.y0 * scale];
  const [columns, rows] = [visible.x1 - visible.x0, visible.y1 - visible.y0];
  context.fillStyle = palette.backdrop;
  context.globalAlpha = Math.min(1, scale / 30);
  for (let i = 1; i < columns; i++) {
    context.fillRect(Math.round(left + i * scale), top, 1, rows * scale);
  }
  for (let i = 1; i < rows; i++) {
    context.fillRect(left, Math.round(top + i * scale), columns * scale, 1);
  }
  context.globalAlpha = 1;
}
