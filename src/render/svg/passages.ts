/** Where the ways between cells differ from the usual: barriers and links. */
import type { Cell } from '../../model/grid/types.js';
import { type BarredEdge, barredEdges } from '../../scene/barriers.js';
import { BARRIER_WIDTH, barrierLines, LINK_RING_RADIUS, linkArrow } from '../../scene/marks.js';
import { jumpsOf } from '../../scene/motion.js';
import { contains } from '../view.js';
import { type Drawing, SAMPLE_SIZE, sampleOf } from './drawing.js';
import { drawIcons, ICONS } from './icons.js';
import { path, rounded } from './markup.js';
import { centreOf, type Point } from './viewport.js';

const MOST_BARRIERS = 3000;
const SMALLEST_CELL_WITH_BARRIERS = 4;
const MOST_LINKS = 200;
/** On a large map, a link's ring and arrowhead are drawn as if cells were this large. */
const SMALLEST_LINK_CELL = 14;

type Place = (cell: Cell) => Point;

const onSample: Place = ({ x, y }) => [rounded(x * SAMPLE_SIZE), rounded(y * SAMPLE_SIZE)];

function lineThrough(cells: readonly Cell[], place: Place): string {
  return `M${cells.flatMap(place).join(' ')}`;
}

export function drawBarriers(drawing: Drawing): string {
  const { scene, view } = drawing;
  if (!scene.terrain?.barriers) return '';
  const edges: BarredEdge[] = [];
  for (const edge of barredEdges(scene, view.area)) if (edges.push(edge) > MOST_BARRIERS) break;
  if (edges.length === 0) return '';
  if (edges.length > MOST_BARRIERS || view.cell < SMALLEST_CELL_WITH_BARRIERS) {
    return drawing.wash('vacated', 'barriers', function* () {
      for (const { from } of barredEdges(scene, view.area)) yield from;
    });
  }
  return [false, true]
    .map((isThinWall) => {
      const draw = (some: Omit<BarredEdge, 'isThinWall'>[], place: Place, cell: number): string => {
        const lines = some.flatMap(({ from, to }) => barrierLines(from, to, isThinWall));
        const width = cell * (isThinWall ? BARRIER_WIDTH.thinWall : BARRIER_WIDTH.oneWay);
        const data = lines.map((line) => lineThrough(line, place)).join('');
        return path(data, { class: 'gm-wall', 'stroke-width': Math.max(1, width) });
      };
      const alike = edges.filter((edge) => edge.isThinWall === isThinWall);
      const sample = draw([{ from: { x: 0.5, y: 0 }, to: { x: -0.5, y: 0 } }], onSample, 24);
      if (alike.length > 0) drawing.legend.set(isThinWall ? 'thin wall' : 'one way', sample);
      return draw(alike, (cell) => centreOf(view, cell), view.cell);
    })
    .join('');
}

/** The links of the grid, and over them the jumps of the plan, which take its colour. */
export function drawLinks(drawing: Drawing): string {
  const { scene, view } = drawing;
  const inView = scene.links.filter(({ from, to }) =>
    [from, to].every((cell) => contains(view.area, cell)),
  );
  const links = sampleOf(inView, MOST_LINKS);
  drawing.noteShare(links.length, scene.links.length, 'links');
  const size = Math.max(view.cell, SMALLEST_LINK_CELL);
  if (links.length > 0) drawing.explainIcon(ICONS.link, 'link');
  const rings = links.map(({ from }) => centreOf(view, from));
  const taken = new Map(scene.motions.flatMap(jumpsOf).map((jump) => [JSON.stringify(jump), jump]));
  return (
    drawIcons(ICONS.link, size, rings) +
    drawArrows(drawing, links, size, 'gm-link') +
    drawArrows(drawing, sampleOf([...taken.values()], MOST_LINKS), size, 'gm-trail')
  );
}

function drawArrows(
  { view }: Drawing,
  links: readonly { from: Cell; to: Cell }[],
  size: number,
  paint: string,
): string {
  const enlarged = (cell: Cell): Cell => {
    const [x, y] = centreOf(view, cell);
    return { x: x / size, y: y / size };
  };
  const place: Place = ({ x, y }) => [rounded(x * size), rounded(y * size)];
  const arrows = links.flatMap(({ from, to }) => linkArrow(enlarged(from), enlarged(to)) ?? []);
  const curves = arrows.map(({ curve: [tail, ...rest] }) => {
    return `M${place(tail).join(' ')}Q${rest.flatMap(place).join(' ')}`;
  });
  const width = Math.max(1.5, (paint === 'gm-link' ? 0.05 : 0.075) * size);
  const attributes = { class: paint, 'stroke-width': width };
  return (
    path(curves.join(''), {
      ...attributes,
      'stroke-dasharray': rounded((LINK_RING_RADIUS * size) / 2),
    }) + path(arrows.map(({ head }) => lineThrough(head, place)).join(''), attributes)
  );
}
