/** The whole plan at once: where things start, the way they go, and where they end. */
import type { Cell } from '../../model/grid/types.js';
import { crowdedLines, patrolPost } from '../../scene/hazards.js';
import { MOVER_RADIUS } from '../../scene/marks.js';
import { forEachRun, isLeftTurn, pausesOf, turnsIn } from '../../scene/motion.js';
import { angleOf, endsOf } from '../../scene/scene.js';
import { centreOf } from './viewport.js';
import { type Drawing, sampleOf } from './drawing.js';
import { type Icon, ICONS } from './icons.js';
import { arrowData, lineData, segmentsOf } from './lines.js';
import { group, path } from './markup.js';
import { drawNoses } from './noses.js';

const MOST_TRAILS = 200;
export const SMALLEST_CELL_WITH_ARROWS = 16;
const SMALLEST_CELL_WITH_CONFLICTS = 8;

export function trailWidth({ scene, view }: Drawing): number {
  return scene.figure === 'mover'
    ? Math.max(2.5, 0.075 * view.cell)
    : Math.max(1, 0.055 * view.cell);
}

export function drawTrails(drawing: Drawing): { line: string; arrows: string } {
  const { scene, view } = drawing;
  const motions = sampleOf(scene.motions, MOST_TRAILS);
  drawing.noteShare(motions.length, scene.motions.length, 'tracks as lines');
  const segments = segmentsOf(view, (visit) => {
    for (const motion of motions) forEachRun(motion, visit);
  });
  const attributes = { class: 'gm-trail', 'stroke-width': trailWidth(drawing) };
  const hasArrows = view.cell >= SMALLEST_CELL_WITH_ARROWS && segments.length <= 1000;
  const opacity = motions.length > 20 ? '.45' : undefined;
  return {
    line: path(lineData(segments), { ...attributes, opacity }),
    arrows: hasArrows ? path(arrowData(segments, view.cell), { ...attributes, opacity }) : '',
  };
}

export function drawOrigins(drawing: Drawing): string {
  const { scene, iconSize } = drawing;
  const starts = scene.motions
    .filter(({ stretches }) => stretches.length > 0)
    .map(({ start }) => start);
  // Small enough to hide behind a rook.
  const size = scene.figure === 'rook' ? 0.6 * iconSize : iconSize;
  return drawing.icons(ICONS.origin, 'start', () => starts, size);
}

/** Those on the start would hide it, and its nose tells of them. */
export function drawTurns(drawing: Drawing): string {
  const [motion] = drawing.scene.motions;
  const isAway = ({ x, y }: Cell): boolean => x !== motion.start.x || y !== motion.start.y;
  const turns = motion ? turnsIn(motion).filter(({ cell }) => isAway(cell)) : [];
  const draw = (icon: Icon, meaning: string, isLeft: boolean): string => {
    const alike = turns.filter((turn) => isLeftTurn(motion, turn) === isLeft);
    return drawing.icons(icon, meaning, () => alike.map(({ cell }) => cell), ruleSize(drawing));
  };
  return draw(ICONS.turn, 'right turn', false) + draw(ICONS.leftTurn, 'left turn', true);
}

/** Which way a lone mover faces as it sets out. */
export function drawFirstFacing({ scene, view, iconSize }: Drawing): string {
  const facing = scene.turning?.facings[0];
  if (facing === undefined || scene.motions.length === 0) return '';
  const heading = [centreOf(view, scene.starts[0]), (facing * Math.PI) / 2] as const;
  return drawNoses('gm-nose', 0.8 * MOVER_RADIUS * iconSize, [heading]);
}

export function drawWaits(drawing: Drawing): string {
  const { scene } = drawing;
  const pauses = scene.figure === 'mover' ? scene.motions.flatMap(pausesOf) : [];
  const cells = pauses.filter(({ leg }) => leg.kind === 'wait').map(({ cell }) => cell);
  return drawing.icons(ICONS.pause, 'wait', () => cells, ruleSize(drawing));
}

export function drawShutDoors(drawing: Drawing): string {
  const cells = drawing.scene.doors.map((door) => door.cell);
  return drawing.icons(ICONS.door, 'door', () => cells, ruleSize(drawing));
}

/** Doors and patrols can be many, so they stay smaller than the mover on a large map. */
export function ruleSize({ view }: Drawing): number {
  return Math.max(view.cell, 8);
}

export function drawPatrols(drawing: Drawing): string {
  const { obstacles, startTime } = drawing.scene;
  const posts = obstacles.map((patrol) => patrolPost(patrol, startTime));
  return drawing.icons(ICONS.patrol, 'patrol', () => posts, ruleSize(drawing));
}

export function drawMovers(drawing: Drawing): string {
  const [icon, size] = drawing.figure;
  const { scene, view } = drawing;
  const discs = drawing.icons(icon, scene.figure, () => endsOf(scene), size);
  if (!scene.turning) return discs;
  const heading = [centreOf(view, endsOf(scene)[0]), angleOf(scene, 0, Infinity)] as const;
  return discs + drawNoses('gm-nose', MOVER_RADIUS * size, [heading]);
}

/**
 * A band along each row and column that rooks share in any of the boards. `styleOf` is told in
 * which of them a band belongs.
 */
export function drawConflicts(
  drawing: Drawing,
  boardsOf: () => (readonly Cell[])[],
  styleOf?: (isShown: boolean[]) => string,
): string {
  const { scene, view } = drawing;
  if (scene.figure !== 'rook' || view.cell < SMALLEST_CELL_WITH_CONFLICTS) return '';
  const paint = { class: 'gm-conflict', 'stroke-width': view.cell, 'stroke-linecap': 'butt' };
  const bands = (['x', 'y'] as const).flatMap((axis) => {
    const crowded = boardsOf().map((rooks) => crowdedLines(rooks, axis));
    return [...new Set(crowded.flatMap((lines) => [...lines.keys()]))].map((line) => {
      const [x, y] = centreOf(view, { x: line, y: line });
      const data = axis === 'x' ? `M${x} 0v${view.height}` : `M0 ${y}h${view.width}`;
      const style = styleOf?.(crowded.map((lines) => lines.has(line)));
      return group({ style }, path(data, { ...paint, opacity: '.16' }));
    });
  });
  if (bands.length > 0) drawing.explainShade('conflict', 'shared row or column', '.3');
  return bands.join('');
}
