/** What rooks and a formation's pieces have in common: straight moves, all at once, no meetings. */
import type { GridSize } from '../../model/grid-data.js';
import { LIMITS } from '../../model/limits.js';
import type { Coordinates } from '../../model/read-cells.js';
import { describeCell, grouped } from '../../model/text.js';
import type { Findings } from '../findings.js';
import { checkOutline } from '../outline.js';
import { type Claim, readTracks } from '../read-result.js';
import type { Meeting } from './meeting.js';
import { Motions } from './motions.js';
import { replayForMeetings } from './replay.js';
import { sweepForMeetings } from './sweep.js';

/** The sweep spends about as long on a leg as the replay does on this many moves. */
const MOVES_WORTH_A_LEG = 32;

/** Checks the tracks and the figures. Returns nothing if the tracks cannot be followed. */
export function checkPieces(
  starts: Coordinates,
  size: GridSize,
  claim: Claim,
  findings: Findings,
): Motions | undefined {
  const tracks = readTracks(claim, starts.xs.length, findings);
  if (!tracks) return undefined;
  for (let piece = 0; piece < tracks.length && !findings.full; piece++) {
    const origin = { x: starts.xs[piece], y: starts.ys[piece], tick: 0, piece };
    checkOutline(tracks[piece], origin, size, findings);
  }
  if (findings.any) return undefined;
  const motions = new Motions(tracks);
  reportDiagonals(motions, findings);
  if (findings.any) return undefined;

  for (const figure of ['moves', 'ticks'] as const) {
    if (claim[figure] !== motions[figure])
      findings.wrongFigure(figure, claim[figure], motions[figure]);
  }
  const canReplay =
    size.width * size.height <= LIMITS.cells && motions.moves <= MOVES_WORTH_A_LEG * motions.count;
  const meetings = canReplay ? replayForMeetings(motions, size) : sweepForMeetings(motions);
  for (const meeting of meetings) reportMeeting(meeting, findings);
  return motions;
}

function reportDiagonals(motions: Motions, findings: Findings): void {
  for (let row = 0; row < motions.count && !findings.full; row++) {
    if (motions.dx[row] === 0 || motions.dy[row] === 0) continue;
    const piece = motions.piece[row];
    const tick = motions.begins[row] + Math.max(1, motions.pace[row]);
    const cell = { x: motions.xAt(row, tick), y: motions.yAt(row, tick) };
    const message = `Piece ${piece} steps diagonally to ${describeCell(cell)} at tick ${grouped(tick)}; pieces move along rows and columns.`;
    findings.add('diagonal', message, { tick, cell, piece });
  }
}

function reportMeeting({ kind, tick, cell, piece, other }: Meeting, findings: Findings): void {
  const what = kind === 'swap' ? 'swap cells, the first of them moving to' : 'are both on';
  const message = `At tick ${grouped(tick)}, pieces ${piece} and ${other} ${what} ${describeCell(cell)}.`;
  findings.add(kind, message, { tick, cell, piece });
}
