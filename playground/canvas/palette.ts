/** The board's colours. Those of its marks are the ones that the library's pictures use. */
import { COLORS, FLEET_COLORS, LINK_COLOR } from '../../src/scene/marks.js';

export type Theme = 'light' | 'dark';

export interface Palette {
  readonly backdrop: string;
  readonly floor: string;
  readonly wall: string;
  /** A cell whose opening time has not come. */
  readonly closed: string;
  readonly costly: string;
  readonly cheap: string;
  readonly ink: string;
  readonly faint: string;
  readonly mover: string;
  readonly onMover: string;
  readonly goal: string;
  readonly danger: string;
  readonly door: string;
  readonly shut: string;
  readonly patrol: string;
  readonly link: string;
  readonly fleet: readonly string[];
  /** A robot that carries a pick. The others have the fleet's first colour. */
  readonly loaded: string;
  /** From early to late. Its lightness runs one way, so it reads without hue. */
  readonly heat: readonly string[];
}

type OwnColors = Pick<Palette, 'backdrop' | 'floor' | 'cheap' | 'onMover' | 'heat'>;

function paletteOf(theme: Theme, ground: OwnColors): Palette {
  const { wall, goal, door, shut, patrol, faint, cost, plan, text, conflict } = COLORS[theme];
  const tint = (color: string, share: number): string =>
    hexOf(mix(pixelOf(ground.floor), pixelOf(color), share));
  return {
    ...ground,
    ...{ wall, goal, door, shut, patrol, faint, mover: plan, ink: text, danger: conflict },
    closed: tint(shut, 0.27),
    costly: tint(cost, 0.75),
    link: LINK_COLOR[theme],
    fleet: FLEET_COLORS[theme],
    loaded: FLEET_COLORS[theme][1],
  };
}

export const PALETTES: Readonly<Record<Theme, Palette>> = {
  light: paletteOf('light', {
    backdrop: '#e9ecf1',
    floor: '#ffffff',
    cheap: '#cdeaf7',
    onMover: '#ffffff',
    heat: ['#fff8dc', '#fedb94', '#f9ad80', '#d98aa6', '#9684c9'],
  }),
  dark: paletteOf('dark', {
    backdrop: '#0d1016',
    floor: '#1e2430',
    cheap: '#1c3e52',
    onMover: '#08182a',
    heat: ['#1b2048', '#43286b', '#793267', '#9f4a48', '#a4701f'],
  }),
};

/** A colour as one pixel of an `ImageData`, read as a little-endian word. */
export type Pixel = number;

export function pixelOf(hex: string): Pixel {
  const rgb = parseInt(hex.slice(1), 16);
  return 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

export function hexOf(pixel: Pixel): string {
  const rgb = ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
  return `#${rgb.toString(16).padStart(6, '0')}`;
}

export function mix(from: Pixel, to: Pixel, share: number): Pixel {
  const channel = (shift: number): number =>
    (((from >> shift) & 0xff) * (1 - share) + ((to >> shift) & 0xff) * share + 0.5) << shift;
  return 0xff000000 | channel(16) | channel(8) | channel(0);
}

/** 256 even steps through a list of colours. */
export function rampOf(stops: readonly string[]): Int32Array {
  return Int32Array.from({ length: 256 }, (_, i) => {
    const place = (i / 256) * (stops.length - 1);
    const stop = Math.floor(place);
    return mix(pixelOf(stops[stop]), pixelOf(stops[stop + 1]), place - stop);
  });
}
