/** The points that show which way movers face. */
import { noseOf } from '../../scene/marks.js';
import { path, rounded } from './markup.js';
import type { Point } from './viewport.js';

/** On a smaller disc, in pixels, a nose is only a blur. */
const SMALLEST_RADIUS = 2.5;

export type Heading = readonly [centre: Point, angle: number | undefined];

/** For discs of this radius in pixels. One without an angle gets none. */
export function drawNoses(paint: string, radius: number, headings: readonly Heading[]): string {
  if (radius < SMALLEST_RADIUS) return '';
  const triangles = headings.map(([[x, y], angle]) => {
    if (angle === undefined) return '';
    const corners = noseOf(radius, angle).map((to) => `${rounded(x + to.x)} ${rounded(y + to.y)}`);
    return `M${corners.join(' ')}z`;
  });
  return path(triangles.join(''), { class: paint });
}
