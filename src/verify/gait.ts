/**
 * Whether a track takes its time: each step, link and turn lasts as long as it must, and a mover
 * whose turns take time steps only the way it faces.
 *
 * Waiting counts towards the step or link that follows, as the mover is on the same cells either
 * way. Turning does not.
 */
import { FACINGS } from '../model/grid/facing.js';
import type { LinkLeg, Track, TurnLeg, ViolationCode } from '../model/result-types.js';
import { counted } from '../model/text.js';
import type { Findings } from './findings.js';
import type { Floor } from './floor.js';
import { ticksOf } from './read-result.js';
import { reportAt } from './time/timetable.js';
import { AHEAD } from './turning-floor.js';

/** How one mover moves. */
export interface Gait {
  readonly turnTicks: number;
  /** At the start. */
  readonly facing: number;
  readonly pace: number;
}

/** For a track that keeps to the grid. O(legs), or O(moves) over costs. */
export function checkGait(
  track: Track,
  gait: Gait,
  floor: Floor,
  findings: Findings,
  piece?: number,
): void {
  const { turnTicks, pace } = gait;
  let { facing } = gait;
  let cell = track.start.y * floor.width + track.start.x;
  let tick = track.startTime;
  /** The tick of the last step, link or turn. */
  let busyUntil = tick;
  const report = (code: ViolationCode, at: number, what: string): void =>
    reportAt(findings, floor, { code, tick: at, what }, cell, piece);

  const arrive = (at: number, ticks: number, how: string): void => {
    if (at - busyUntil < ticks)
      report(
        'too-fast',
        at,
        `arrives too soon: ${how} into this cell takes ${counted(ticks, 'tick')}`,
      );
    busyUntil = at;
  };
  const step = (dx: number, dy: number, at: number): void => {
    cell += dy * floor.width + dx;
    if (turnTicks > 0 && (dx !== AHEAD[facing].dx || dy !== AHEAD[facing].dy))
      report('wrong-facing', at, `has not stepped the way it faces, which is ${FACINGS[facing]}`);
    arrive(at, floor.costOf(cell) * pace, 'a step');
  };
  const jump = ({ dx, dy }: LinkLeg, at: number): void => {
    const from = cell;
    cell += dy * floor.width + dx;
    const links = floor.linksBetween(from, cell);
    if (links.length === 0)
      report('link', at, `has jumped from ${floor.name(from)}, but no link leads here`);
    const ticks = links.reduce((least, { cost }) => Math.min(least, cost), links[0]?.cost ?? 0);
    arrive(at, ticks, 'the link');
  };
  const turn = (leg: TurnLeg, at: number): void => {
    const after = FACINGS.indexOf(leg.facing);
    if ((after + facing) % 2 === 0) {
      const what = `turns from ${FACINGS[facing]} to ${leg.facing}, which is not a quarter turn`;
      report('wrong-facing', at, what);
    } else if (leg.ticks < turnTicks) {
      report('too-fast', at, `turns too fast: a quarter turn takes ${counted(turnTicks, 'tick')}`);
    }
    [facing, busyUntil] = [after, at];
  };

  if (turnTicks > 0 && track.facing !== FACINGS[facing]) {
    const found = track.facing ? `starts facing ${track.facing}` : 'has no "facing"';
    report('wrong-start', tick, `faces ${FACINGS[facing]}, but its track ${found}`);
  }
  for (const leg of track.legs) {
    const end = tick + ticksOf(leg);
    if (findings.full) return;
    if (end === tick) continue;
    switch (leg.kind) {
      case 'move': {
        // On even ground each step after the second is as right or wrong as that one.
        const walked = floor.terrain.costs ? leg.steps : Math.min(leg.steps, 2);
        for (let i = 1; i <= walked && !findings.full; i++)
          step(leg.dx, leg.dy, tick + i * (leg.ticksPerStep ?? 1));
        cell += (leg.steps - walked) * (leg.dy * floor.width + leg.dx);
        busyUntil = end;
        break;
      }
      case 'bounce':
        for (let at = tick + 1; at < Math.min(end, tick + 4); at += 2) {
          step(leg.dx, leg.dy, at);
          step(-leg.dx, -leg.dy, at + 1);
        }
        busyUntil = end;
        break;
      case 'link':
        jump(leg, end);
        break;
      case 'turn':
        // Where turning is free, a turn is a wait.
        if (turnTicks > 0) turn(leg, end);
        break;
      default:
        leg.kind satisfies 'wait';
    }
    tick = end;
  }
}
