/** What rooks, a formation's pieces and a fleet have in common: all move at once, and none meet. */
import type { GridSize } from '../../model/grid/data.js';
import { LIMITS } from '../../model/limits.js';
import type { Coordinates } from '../../model/read/cells.js';
import { describeCell, grouped } from '../../model/text.js';
import type { Findings } from '../findings.js';
import { checkOutline, type Origin } from '../outline.js';
import { type Claim, readTracks } from '../read-result.js';
import type { Meeting } from './meeting.js';
import { Motions } from './motions.js';
import { replayForMeetings } from './replay.js';
import { sweepForMeetings } from './sweep.js';

/** The sweep spends about as long on a leg as the replay does on this many moves. */
const MOVES_WORTH_A_LEG = 32;

const MEETINGS: Record<Meeting['kind'], string> = {
  collision: 'are both on',
  swap: 'swap cells, the first of them moving to',
  crossing: 'cross on diagonals, the first of them moving to',
  following: 'are too close, as "following" is false: the first enters, just as the second leaves,',
};

/** Nothing if the tracks cannot be followed over the grid. */
export function followTracks(
  starts: Coordinates,
  size: GridSize,
  claim: Claim,
  findings: Findings,
  noun: Origin['noun'],
): Motions | undefined {
  const tracks = readTracks(claim, starts.xs.length, findings);
  if (!tracks) return undefined;
  for (let piece = 0; piece < tracks.length && !findings.full; piece++) {
    const origin = { x: starts.xs[piece], y: starts.ys[piece], tick: 0, piece, noun };
    checkOutline(tracks[piece], origin, size, findings);
  }
  return findings.any ? undefined : new Motions(tracks);
}

/** For rooks and pieces: checks the tracks and the figures. Nothing if the tracks cannot be followed. */
export function checkPieces(
  starts: Coordinates,
  size: GridSize,
  claim: Claim,
  findings: Findings,
): Motions | undefined {
  const motions = followTracks(starts, size, claim, findings, 'Piece');
  if (motions) reportDiagonals(motions, findings);
  if (!motions || findings.any) return undefined;
  for (const figure of ['moves', 'ticks'] as const)
    findings.checkFigure(figure, claim[figure], motions[figure]);
  checkMeetings(motions, size, findings, 'pieces');
  return motions;
}

export function checkMeetings(
  motions: Motions,
  size: GridSize,
  findings: Findings,
  noun: string,
  following = true,
): void {
  const isShort =
    size.width * size.height <= LIMITS.cells && motions.moves <= MOVES_WORTH_A_LEG * motions.count;
  const canSweep =
    following &&
    !motions.isLink.includes(1) &&
    motions.dx.every((dx, row) => dx === 0 || motions.dy[row] === 0);
  const meetings =
    isShort || !canSweep ? replayForMeetings(motions, size, following) : sweepForMeetings(motions);
  for (const { kind, tick, cell, piece, other } of meetings) {
    const message = `At tick ${grouped(tick)}, ${noun} ${piece} and ${other} ${MEETINGS[kind]} ${describeCell(cell)}.`;
    findings.add(kind, message, { tick, cell, piece });
  }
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
