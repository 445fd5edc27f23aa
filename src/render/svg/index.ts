/** A picture that stands alone: no script, no font and nothing else to fetch. */
import { unexpected } from '../../model/errors.js';
import type { Cell } from '../../model/grid/types.js';
import { readBoolean, readFields } from '../../model/read/values.js';
import type { Result } from '../../model/result-types.js';
import { FLEET_OPTION_KEYS, type FleetPictureOptions } from '../../scene/fleet.js';
import { type DrawnProblem, readScene } from '../../scene/scene.js';
import { LONGEST_SHOWN_PAUSE } from '../../scene/span.js';
import { timelineOf } from '../timeline.js';
import {
  describeCrop,
  describeLinks,
  describePauses,
  describeProblem,
  describeResult,
  describeRules,
  describeTurning,
} from '../words.js';
import { card } from './card.js';
import { Drawing } from './drawing.js';
import { filmOf } from './film.js';
import { FleetLayers } from './fleet.js';
import * as ground from './ground.js';
import { LiveLayers } from './live.js';
import { group, moved } from './markup.js';
import { type Band, clockBand, clockWidth, gap, legendBand, paragraph, stack } from './page.js';
import { drawBarriers, drawLinks } from './passages.js';
import * as still from './still.js';
import { whenMotionIsWelcome } from './theme.js';

export interface SvgOptions extends FleetPictureOptions {
  /** Play the plan in a loop. A viewer who asks for reduced motion sees the still picture. */
  animate?: boolean;
  /** A heading above the answer, and the picture's name for screen readers. */
  title?: string;
}

const NARROWEST_CONTENT = 360;

/** The problem and its plan as the text of an SVG file. */
export function renderSvg(problem: DrawnProblem, result?: Result, options?: SvgOptions): string {
  const fields = readFields(options ?? {}, 'options', ['animate', 'title', ...FLEET_OPTION_KEYS]);
  const animate = readBoolean(fields.animate, 'options.animate', false);
  const { title } = fields;
  if (title !== undefined && typeof title !== 'string')
    throw unexpected('options.title', 'text', title);

  const drawing = new Drawing(readScene(problem, result, fields));
  const timeline = animate ? timelineOf(drawing.scene) : undefined;
  const moves = timeline !== undefined && timeline.length > 1;
  return drawCard(drawing, moves ? new LiveLayers(drawing, filmOf(timeline)) : undefined, title);
}

function drawCard(drawing: Drawing, live: LiveLayers | undefined, title?: string): string {
  const { scene, view } = drawing;
  const indent = ground.axisWidth(view) + 6;
  const width = Math.ceil(
    Math.max(NARROWEST_CONTENT, indent + view.width, live ? clockWidth(live) : 0),
  );
  const told = describeResult(scene);
  const answer = told.answer ?? describeProblem(scene);
  const heading = title?.trim() || answer;
  const subheading = [heading === answer ? '' : answer, told.message].filter(Boolean).join(': ');
  const map = drawMap(drawing, live);
  const left = Math.round(indent + (width - indent - view.width) / 2);
  const content = stack([
    paragraph(heading, width, { font: 16, isHeading: true }),
    paragraph(subheading, width, { font: 13 }),
    gap(24),
    {
      markup: group({ class: live && 'gm-playing', transform: moved(left, 0) }, map),
      height: Math.ceil(view.height) + 12,
    },
    live ? clockBand(live, width) : gap(0),
    legendBand(drawing.roster, width),
    legendBand([...drawing.legend].reverse(), width),
    ...noteBands(drawing, live, width),
  ]);

  const description = [describeProblem(scene), told.answer, told.message].filter(Boolean);
  const css = drawing.css.join('') + (live ? whenMotionIsWelcome(live.css) : '');
  return card(content, width, { title: heading, description: description.join('. '), css });
}

/** From the bottom layer up. The legend lists them from the top down. */
function drawMap(drawing: Drawing, live: LiveLayers | undefined): string {
  const { scene, view } = drawing;
  const either = (stillLayer: string, liveLayer = ''): string =>
    live
      ? group({ class: 'gm-still' }, stillLayer) +
        group({ class: 'gm-live', display: 'none' }, liveLayer)
      : stillLayer;
  // A large mover's position is its top-left cell, but its marks belong in its middle.
  const shift = (scene.moverSize - 1) / 2;
  const transform = moved(shift * view.cellWidth, shift * view.cellHeight);
  const centred = (layer: string): string => (shift === 0 ? layer : group({ transform }, layer));
  const fleet = scene.fleet && new FleetLayers(drawing, scene.fleet);

  const unplanned = (): (readonly Cell[])[] => (scene.motions.length === 0 ? [scene.starts] : []);
  const goals = (): string => {
    if (!fleet) return centred(ground.drawGoals(drawing));
    if (!scene.fleet?.isRunning) return fleet.goals();
    return either(fleet.goals(), live && fleet.changingGoals(live));
  };
  const trails = (): string => {
    if (fleet) return fleet.trails(live !== undefined);
    const { line, arrows } = still.drawTrails(drawing);
    const lines = either(
      line + arrows,
      live && group({ opacity: '.3' }, line) + live.growingTrail(),
    );
    const stops = [still.drawFirstFacing, still.drawOrigins, still.drawTurns, still.drawWaits];
    return centred(lines + stops.map((draw) => draw(drawing)).join(''));
  };
  const movers = (): string =>
    fleet
      ? either(fleet.movers(), live && fleet.movingMovers(live))
      : centred(either(still.drawMovers(drawing), live?.movers()));

  return [
    ground.drawAxes(view),
    ground.drawFloor(view),
    ground.drawHeat(drawing, 'costs'),
    either(ground.drawHeat(drawing, 'opensAt'), live?.lateCells()),
    either(still.drawConflicts(drawing, unplanned), live?.conflicts()),
    ground.drawWalls(drawing),
    drawBarriers(drawing),
    either(still.drawShutDoors(drawing), live?.doors()),
    goals(),
    ground.drawPatrolPaths(drawing),
    drawLinks(drawing),
    trails(),
    either(still.drawPatrols(drawing), live?.patrols()),
    movers(),
    ground.drawNumbers(drawing),
  ]
    .filter(Boolean)
    .join('\n');
}

function noteBands(drawing: Drawing, live: LiveLayers | undefined, width: number): Band[] {
  const { scene, view } = drawing;
  const notes = [
    ...describeCrop(scene, view.area),
    ...drawing.notes,
    ...(live?.film.isTimeLapse ? ['A time lapse: not every tick is shown.'] : []),
    // In motion, short pauses, doors and patrols speak for themselves.
    ...describePauses(scene, live ? LONGEST_SHOWN_PAUSE : 0),
    ...(live ? [] : describeRules(scene, view.area)),
    ...describeLinks(scene),
    ...describeTurning(scene),
  ];
  return notes.length === 0 ? [] : [gap(4), ...notes.map((note) => paragraph(note, width))];
}
