/** Puts a picture on a canvas, from the ground up. */
import type { View } from './camera.js';
import { drawFleet, drawFleetGoals, drawQueues, drawStations } from './fleet.js';
import { Ground } from './ground.js';
import { drawBeatBands, drawBeats, drawConflicts, drawDoors, drawPatrols } from './hazards.js';
import { drawCellValues, drawOpeningTimes, drawRulers } from './labels.js';
import { drawClosing, drawOverlay, drawWashes } from './overlay.js';
import type { Palette } from './palette.js';
import { Pen } from './pen.js';
import type { Picture } from './picture.js';
import { drawDestinations, drawMovers, drawOrigins } from './tokens.js';
import { drawTrailNotes, drawTrails } from './trails.js';
import { drawBarriers, drawFlow, drawLinks } from './ways.js';

const LAYERS: readonly ((pen: Pen, picture: Picture) => void)[] = [
  drawRulers,
  drawClosing,
  drawStations,
  drawConflicts,
  drawBeatBands,
  drawDoors,
  drawFlow,
  drawTrails,
  drawBeats,
  drawBarriers,
  drawLinks,
  drawOpeningTimes,
  drawWashes,
  drawCellValues,
  drawDestinations,
  drawOrigins,
  drawFleetGoals,
  drawPatrols,
  drawTrailNotes,
  drawMovers,
  drawFleet,
  drawQueues,
  drawOverlay,
];

export class Painter {
  readonly #ground = new Ground();

  constructor(readonly canvas: HTMLCanvasElement) {}

  paint(picture: Picture, view: View, palette: Palette): void {
    const { canvas } = this;
    const context = canvas.getContext('2d', { alpha: false });
    const width = Math.round(view.width * devicePixelRatio);
    const height = Math.round(view.height * devicePixelRatio);
    if (!context || width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(width / view.width, 0, 0, height / view.height, 0, 0);
    context.fillStyle = palette.backdrop;
    context.fillRect(0, 0, view.width, view.height);

    const pen = new Pen(context, view, palette, picture.board);
    this.#ground.draw(pen, picture);

    for (const draw of LAYERS) draw(pen, picture);
  }
}
