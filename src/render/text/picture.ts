/** Text pictures: fits a scene into the room there is, and writes it still or frame by frame. */
import { pointAt, turnsIn } from '../../scene/motion.js';
import { angleOf, type Scene } from '../../scene/scene.js';
import { type Area, areaOf, isFullSize } from '../view.js';
import {
  describeCrop,
  describeLinks,
  describeNames,
  describePauses,
  describeRules,
  describeSize,
  describeTrips,
  describeTurning,
  fillLines,
  sidesOf,
  wrap,
} from '../words.js';
import { drawSheet } from './draw.js';
import { type Layout, layoutsOf, overviewOf, type Room } from './layout.js';
import { Marker, tracedIn, Trail } from './marks.js';
import { type Mark, MARKS, paint } from './symbols.js';

const COMFORTABLE_WIDTH = 78;
const LEGEND_GAP = '   ';

/** The lines under the map. */
interface Footer {
  readonly legend: readonly Mark[];
  readonly notes: readonly string[];
}

export interface TextStyle extends Room {
  readonly color: boolean;
}

export function stillText(scene: Scene, style: TextStyle): string {
  const area = areaOf(scene);
  const notes = [
    ...describeSize(scene),
    ...describeTurning(scene),
    ...describeTrips(scene),
    ...describePauses(scene),
    ...describeRules(scene, area),
    ...describeLinks(scene),
  ];
  const { canvas, footer } = fit(scene, area, style, (layout) => {
    const canvas = drawSheet(scene, layout, new Marker(scene, layout).still());
    const legend = legendOf(canvas.meanings);
    return { canvas, footer: { legend, notes: [...describeScale(scene, layout), ...notes] } };
  });
  const map = canvas.lines(style.color).join('\n').trimEnd();
  return [map, ...writeFooter(footer, style, style.color)].join('\n').trimEnd();
}

/** Gives a function that writes the frame of a tick. Ticks must not fall from call to call. */
export function frameWriter(scene: Scene, style: TextStyle): (tick: number) => string {
  const { starts, motions } = scene;
  const { layout, marker, footer } = fit(scene, areaOf(scene), style, (layout) => {
    const marker = new Marker(scene, layout);
    const first = marker.frame(scene.startTime, starts, new Trail(layout.blocks));
    const { meanings } = drawSheet(scene, layout, first);
    for (const mark of passingMarks(scene, layout)) meanings.add(mark.meaning);
    const footer = {
      legend: legendOf(meanings),
      notes: [...describeScale(scene, layout), ...describeNames(scene)],
    };
    return { layout, marker, footer };
  });
  const footerLines = writeFooter(footer, style, style.color);
  const trail = new Trail(layout.blocks);
  const traced = tracedIn('frame', scene, layout.blocks);
  let shown = 0;
  return (tick) => {
    trail.trace(scene, traced, shown, tick);
    shown = tick;
    const movers = motions.length > 0 ? motions.map((motion) => pointAt(motion, tick)) : starts;
    const canvas = drawSheet(scene, layout, marker.frame(tick, movers, trail));
    return [...canvas.lines(style.color), ...footerLines].join('\n');
  };
}

/** The first attempt whose map and footer fit the room together. */
function fit<Attempt extends { footer: Footer }>(
  scene: Scene,
  area: Area,
  room: Room,
  attempt: (layout: Layout) => Attempt,
): Attempt {
  const rowsLeftBy = ({ footer }: Attempt): number =>
    room.rows - writeFooter(footer, room, false).length;
  for (const layout of layoutsOf(scene, area, room)) {
    if (layout.size.columns > room.columns || layout.size.rows > room.rows) continue;
    const made = attempt(layout);
    if (layout.size.rows <= rowsLeftBy(made)) return made;
  }
  // The footer depends on the scale, and the scale on the rows that the footer leaves.
  for (let rows = room.rows - 3; ;) {
    const layout = overviewOf(scene, area, { columns: room.columns, rows });
    const made = attempt(layout);
    if (layout.size.rows <= rowsLeftBy(made)) return made;
    rows = Math.min(rows - 1, rowsLeftBy(made));
  }
}

function legendOf(meanings: ReadonlySet<string>): Mark[] {
  return Object.values(MARKS).filter((mark) => meanings.has(mark.meaning));
}

/** What may come and go between frames. The legend lists it throughout, so that it holds still. */
function passingMarks(scene: Scene, { blocks, hasArrowGaps }: Layout): Mark[] {
  if (scene.figure === 'rook') return isFullSize(blocks) ? [MARKS.conflict] : [];
  if (scene.figure === 'piece') return [MARKS.piece, MARKS.placed, MARKS.target];
  const legs = tracedIn('frame', scene, blocks).flatMap((id) => scene.motions[id]?.stretches ?? []);
  const lone = [
    ...(scene.goals.xs.length > 0 ? [MARKS.goal] : []),
    ...(legs.length > 0 ? [MARKS.start] : []),
  ];
  const hasFacings = scene.starts.length > 0 && angleOf(scene, 0, 0) !== undefined;
  const movers = hasFacings ? [MARKS.facing, MARKS.arrivedFacing] : [MARKS.mover, MARKS.arrived];
  const isSeenTurning = scene.motions.flatMap(turnsIn).some(({ from, until }) => until - from > 1);
  return [
    ...(scene.fleet ? [...movers, MARKS.ownGoal] : lone),
    ...(isSeenTurning ? [MARKS.turn] : []),
    ...(legs.length > 0 ? [MARKS.step] : []),
    ...(hasArrowGaps && legs.some(({ leg }) => leg.kind === 'bounce') ? [MARKS.bothWays] : []),
    ...(scene.links.length > 0 ? [MARKS.link, MARKS.linkExit] : []),
    ...(scene.doors.length > 0 ? [MARKS.openDoor, MARKS.shutDoor] : []),
    ...(scene.obstacles.length > 0 ? [MARKS.patrol, MARKS.patrolPath] : []),
  ];
}

function describeScale(scene: Scene, { blocks }: Layout): string[] {
  const block = sidesOf({ width: blocks.blockWidth, height: blocks.blockHeight });
  const scale = isFullSize(blocks) ? [] : [`Each character stands for ${block} cells.`];
  return [...describeCrop(scene, blocks.area), ...scale];
}

/** Starts with an empty line. In a low room, it gives way to the map from its end. */
function writeFooter({ legend, notes }: Footer, room: Room, color: boolean): string[] {
  const width = Math.min(room.columns, COMFORTABLE_WIDTH);
  const widthOf = ({ glyph, meaning }: Mark): number => glyph.length + 1 + meaning.length;
  const entry = ({ glyph, ink, meaning }: Mark): string => `${paint(glyph, ink, color)} ${meaning}`;
  const lines = [
    ...fillLines(legend, widthOf, LEGEND_GAP.length, width).map((marks) =>
      marks.map(entry).join(LEGEND_GAP),
    ),
    ...notes.flatMap((note) => wrap(note, width)),
  ];
  return lines.length === 0 ? [] : ['', ...lines].slice(0, Math.floor(room.rows / 2));
}
