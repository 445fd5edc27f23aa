import type { CheckedFormation } from '../../model/kinds/formation.js';
import { layoutOf } from '../../model/kinds/index.js';
import { isRecord } from '../../model/read/values.js';
import { counted, grouped } from '../../model/text.js';
import type { Findings, Optimal } from '../findings.js';
import { Floor, marksOf } from '../floor.js';
import type { Motions } from '../pieces/motions.js';
import { checkPieces } from '../pieces/plan.js';
import { type Claim, readCertificate } from '../read-result.js';
import { searchForFewerMoves } from './fewest-moves.js';
import { neededOf, settleTicks } from './fewest-ticks.js';

export function checkFormation(
  formation: CheckedFormation,
  claim: Claim,
  findings: Findings,
): Optimal {
  const floor = new Floor(formation.grid);
  const motions = checkPieces(layoutOf(formation).starts, floor, claim, findings);
  if (!motions) return 'unchecked';
  checkWalls(motions, floor, findings);
  checkComplete(formation, motions, floor, findings);
  if (findings.any) return 'unchecked';

  const { certificate } = claim;
  if (formation.minimize === 'ticks' && isRecord(certificate) && certificate.cut !== undefined) {
    // The cut is the proof. Beside it, the potentials need only be a bound on the moves.
    const { cut, ...rest } = certificate;
    readPotentials(formation, rest, findings);
    return findings.any ? 'unchecked' : settleTicks(formation, motions, floor, cut, findings);
  }
  const byCertificate =
    certificate === undefined
      ? undefined
      : settleByPotentials(formation, motions, certificate, findings);
  if (findings.any) return 'unchecked';
  if (formation.minimize === 'ticks')
    return settleTicks(formation, motions, floor, undefined, findings);
  if (byCertificate) return byCertificate;
  if (motions.moves === 0) return 'proved';
  return floor.isSmall ? searchForFewerMoves(formation, motions, 'briefly') : 'unchecked';
}

/** Within one region any pieces can reach any targets, so only the counts matter. */
export function checkNoFormation(
  formation: CheckedFormation,
  _: Claim,
  findings: Findings,
): Optimal {
  const floor = new Floor(formation.grid);
  const isPiece = marksOf(formation.pieces, floor);
  const isTarget = marksOf(formation.targets, floor);
  const seen = new Uint8Array(floor.walls.length);
  let fillable = 0;
  for (const piece of formation.pieces) {
    if (seen[piece]) continue;
    let [pieces, targets] = [0, 0];
    floor.flood([piece], seen, (cell) => {
      pieces += isPiece[cell];
      targets += isTarget[cell];
    });
    fillable += Math.min(pieces, targets);
  }
  if (fillable < neededOf(formation)) return 'proved';
  return findings.notImpossible(
    `the regions hold pieces enough to fill ${counted(fillable, 'target')}`,
  );
}

/** Whether pieces run into walls. O(cells + legs), however long the legs are. */
function checkWalls(motions: Motions, floor: Floor, findings: Findings): void {
  const { width, walls } = floor;
  // Counting walls ahead pays once the legs cover more cells than the grid has.
  const counts =
    motions.moves > 4 * walls.length ? [1, width].map((gap) => countWalls(walls, gap)) : undefined;
  for (let row = 0; row < motions.count && !findings.full; row++) {
    const first = motions.y[row] * width + motions.x[row];
    const gap = motions.dy[row] * width + motions.dx[row];
    const reach = motions.reach(row);
    const last = first + gap * reach;
    const upTo = counts?.[motions.dx[row] === 0 ? 1 : 0];
    if (upTo && upTo[first] === upTo[last] && !walls[last]) continue;
    let step = 1;
    while (step <= reach && !walls[first + gap * step]) step++;
    if (step > reach) continue;
    const piece = motions.piece[row];
    const tick = motions.begins[row] + step * Math.max(1, motions.pace[row]);
    const wall = first + gap * step;
    const message = `Piece ${piece} steps into the wall at ${floor.name(wall)} at tick ${grouped(tick)}.`;
    findings.add('wall', message, { tick, cell: floor.cellAt(wall), piece });
  }
}

/** For each cell, the walls among itself and the cells a multiple of `gap` before it. */
function countWalls(walls: Uint8Array, gap: number): Int32Array {
  const counts = new Int32Array(walls);
  for (let cell = gap; cell < counts.length; cell++) counts[cell] += counts[cell - gap];
  return counts;
}

function checkComplete(
  formation: CheckedFormation,
  motions: Motions,
  floor: Floor,
  findings: Findings,
): void {
  const { pieces, targets } = formation;
  const finals = motions.finalCells(floor.width);
  const isTaken = marksOf(finals, floor);
  const filled = targets.reduce((sum, target) => sum + isTaken[target], 0);
  if (filled === neededOf(formation)) return;
  const isTarget = marksOf(targets, floor);
  const piece = pieces.length > targets.length ? -1 : finals.findIndex((cell) => !isTarget[cell]);
  const cell = piece >= 0 ? finals[piece] : (targets.find((target) => !isTaken[target]) as number);
  const example =
    piece >= 0 ? `piece ${piece} ends on ${floor.name(cell)}` : `${floor.name(cell)} is empty`;
  findings.add(
    'unfinished',
    `The plan fills ${grouped(filled)} of the ${counted(neededOf(formation), 'target')} needed: ${example}.`,
    { tick: motions.ticks, cell: floor.cellAt(cell), ...(piece >= 0 && { piece }) },
  );
}

/**
 * A move raises its piece's potential by at most 1. Whichever q pieces end on whichever q targets,
 * they gain at least the q smallest potentials on targets less the q largest on pieces.
 */
function settleByPotentials(
  formation: CheckedFormation,
  motions: Motions,
  certificate: unknown,
  findings: Findings,
): Optimal {
  const potentials = readPotentials(formation, certificate, findings);
  if (!potentials || findings.any) return 'unchecked';

  const [onPieces, onTargets] = [formation.pieces, formation.targets].map((cells) =>
    Float64Array.from(cells, (cell) => potentials[cell]).sort(),
  );
  // Separate regions may have potentials far apart, so the sum may not fit a double.
  let bound = 0n;
  for (let i = 0; i < neededOf(formation); i++) {
    bound += BigInt(onTargets[i]) - BigInt(onPieces[onPieces.length - 1 - i]);
  }
  if (bound === BigInt(motions.moves)) return 'proved';

  // Sound potentials that fall short: either the plan is long, or they are too weak to be a proof.
  if (searchForFewerMoves(formation, motions, 'at length') === 'refuted') return 'refuted';
  findings.add(
    'bad-certificate',
    `The potentials prove a lower bound of only ${counted(Number(bound), 'move')}, but the plan has ${grouped(motions.moves)}.`,
  );
  return 'unchecked';
}

/** Reports each edge along which they rise by more than 1. */
function readPotentials(
  { grid }: CheckedFormation,
  certificate: unknown,
  findings: Findings,
): Float64Array | undefined {
  const potentials = readCertificate(certificate, 'potentials', grid, findings);
  if (!potentials) return undefined;
  const floor = new Floor(grid);
  const checkEdge = (to: number, from: number): void => {
    if (potentials[to] - potentials[from] <= 1) return;
    findings.add(
      'bad-certificate',
      `The potential rises by more than 1 from ${floor.name(from)} to ${floor.name(to)}.`,
      { cell: floor.cellAt(to) },
    );
  };
  for (let cell = 0; cell < potentials.length && !findings.full; cell++) {
    if (!floor.walls[cell]) floor.forEachStep(cell, checkEdge);
  }
  return potentials;
}
