/** The layers that never move: floor, walls, costs, numbers, goals and axes. */
import { forEachPatrolStep } from '../../scene/hazards.js';
import { isJump } from '../../scene/motion.js';
import { cellsOf } from '../../scene/scene.js';
import { axisValues, blockMeans } from '../view.js';
import { shortNumber } from '../words.js';
import { type Viewport, centreOf } from './viewport.js';
import { type Drawing, sampleOf } from './drawing.js';
import { ICONS } from './icons.js';
import { lineData, oneWay, segmentsOf } from './lines.js';
import { element, group, path, rounded, text } from './markup.js';
import { drawShading, shadesByRank } from './shading.js';

const SMALLEST_RULED_CELL = 8;
const SMALLEST_NUMBERED_CELL = 26;
const SMALLEST_ROOMY_CELL = 40;
const MOST_PATROL_PATHS = 200;
const WALL_SHADES = 4;
const HEAT_OPACITIES = ['.16', '.26', '.38', '.52'];
const AXIS_FONT = 10;
/** The width of a digit as a share of the font size, in the widest of the usual fonts. */
const DIGIT_WIDTH = 0.64;

export function drawFloor({ area, cell, cellWidth, cellHeight, width, height }: Viewport): string {
  if (area.width * area.height === 0) return '';
  let rules = `M0 0h${rounded(width)}v${rounded(height)}H0z`;
  if (cell >= SMALLEST_RULED_CELL) {
    for (let x = 1; x < area.width; x++) rules += `M${x * cellWidth} 0v${height}`;
    for (let y = 1; y < area.height; y++) rules += `M0 ${y * cellHeight}h${width}`;
  }
  return (
    element('rect', { class: 'gm-floor', width, height }) +
    path(rules, { class: 'gm-lines', 'shape-rendering': 'crispEdges' })
  );
}

export function drawWalls(drawing: Drawing): string {
  const { terrain, size } = drawing.scene;
  if (!terrain?.walls.includes(1)) return '';
  drawing.explainShade('wall', 'wall');
  return drawShading(drawing.view, {
    paint: 'wall',
    shadesOf: (blocks) =>
      blockMeans(blocks, terrain.walls, size.width).map((share) => Math.round(share * WALL_SHADES)),
    attributesOf: (shade) => ({
      opacity: shade < WALL_SHADES ? String(shade / WALL_SHADES) : undefined,
    }),
  });
}

/** Costs or opening times: the higher, the stronger. */
export function drawHeat(drawing: Drawing, key: 'costs' | 'opensAt'): string {
  const { scene, view } = drawing;
  const values = scene.terrain?.[key];
  if (!values) return '';
  const hasNumbers = view.cell >= SMALLEST_NUMBERED_CELL;
  const [paint, usual, meaning] =
    key === 'costs'
      ? ['cost', 1, hasNumbers ? '×n: costs n' : 'cost']
      : ['late', 0, hasNumbers ? 'n: opens at tick n' : 'opens later'];
  drawing.explainShade(paint, meaning, HEAT_OPACITIES[2]);
  return drawShading(view, {
    paint,
    shadesOf: (blocks) =>
      shadesByRank(blockMeans(blocks, values, scene.size.width), usual, HEAT_OPACITIES.length),
    attributesOf: (shade) => ({ opacity: HEAT_OPACITIES[shade - 1] }),
  });
}

/** Opening times along the top of their cells and costs along the bottom, clear of the plan. */
export function drawNumbers({ scene: { terrain, size, motions }, view }: Drawing): string {
  const { area, cell } = view;
  if (!terrain || cell < SMALLEST_NUMBERED_CELL) return '';
  const font = Math.max(10, Math.round(0.21 * cell));
  const inset = 0.115 * cell;
  const write = (x: number, y: number, words: string): string => {
    const fitting = (cell - 2 * inset) / (words.length * DIGIT_WIDTH);
    return text(x, y, words, { 'font-size': fitting < font ? fitting : undefined });
  };
  const [openings, costs]: string[][] = [[], []];
  for (let row = 0; row < area.height; row++) {
    for (let column = 0; column < area.width; column++) {
      const index = (area.top + row) * size.width + area.left + column;
      if (terrain.walls[index]) continue;
      const [opensAt, cost] = [terrain.opensAt?.[index] ?? 0, terrain.costs?.[index] ?? 1];
      const [left, top] = [column * cell, row * cell];
      if (opensAt > 0)
        openings.push(write(left + inset, top + inset + 0.78 * font, shortNumber(opensAt)));
      if (cost !== 1)
        costs.push(write(left + cell - inset, top + cell - inset, `×${shortNumber(cost)}`));
    }
  }
  // The plan's line runs through the numbers if it is diagonal, or if they fill their cells.
  const isCrossed =
    cell < SMALLEST_ROOMY_CELL ||
    motions[0]?.stretches.some(({ leg }) => 'dx' in leg && !isJump(leg) && leg.dx * leg.dy !== 0);
  return group(
    {
      class: isCrossed ? 'gm-words gm-halo' : 'gm-words',
      'font-size': font,
      'stroke-width': font / 4,
    },
    ...openings,
    group({ 'text-anchor': 'end' }, ...costs),
  );
}

export function drawGoals(drawing: Drawing): string {
  const { scene } = drawing;
  const meaning = scene.figure === 'mover' ? 'goal' : 'target';
  return drawing.icons(ICONS.goal, meaning, () => cellsOf(scene.goals), drawing.bodySize);
}

/** The paths of the patrols. */
export function drawPatrolPaths(drawing: Drawing): string {
  const { scene, view } = drawing;
  const patrols = sampleOf(scene.obstacles, MOST_PATROL_PATHS);
  drawing.noteShare(patrols.length, scene.obstacles.length, 'paths of patrols');
  const segments = segmentsOf(view, (visit) => {
    for (const patrol of patrols) forEachPatrolStep(patrol, visit);
  });
  const width = Math.max(1, 0.07 * view.cell);
  return path(lineData(oneWay(segments)), {
    class: 'gm-beat',
    'stroke-width': width,
    // A hair under six dots a cell, so that the last dot is not cut off.
    'stroke-dasharray': `0 ${rounded(Math.max(2.5, view.cell / 6 - 0.01), 2)}`,
  });
}

export function axisWidth({ area }: Viewport): number {
  return Math.ceil(
    String(Math.max(0, area.top + area.height - 1)).length * DIGIT_WIDTH * AXIS_FONT,
  );
}

export function drawAxes(view: Viewport): string {
  const { area, cellWidth, cellHeight, width } = view;
  const labelWidth = String(area.left + area.width).length * DIGIT_WIDTH * AXIS_FONT;
  const spacing = view.cell >= 16 ? 0 : 40;
  const columns = axisValues(area.left, area.width, (labelWidth + 4 + spacing) / cellWidth)
    .map((x) => [x, centreOf(view, { x, y: 0 })[0]])
    .filter(([, at]) => at + labelWidth / 2 <= width + 12);
  const rows = axisValues(area.top, area.height, (AXIS_FONT + 4 + spacing) / cellHeight);
  return group(
    { class: 'gm-faint', 'font-size': AXIS_FONT },
    group({ 'text-anchor': 'middle' }, ...columns.map(([x, at]) => text(at, -6, String(x)))),
    group(
      { 'text-anchor': 'end' },
      ...rows.map((y) => text(-6, centreOf(view, { x: 0, y })[1] + 3.5, String(y))),
    ),
  );
}
