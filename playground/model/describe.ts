import type { Cell, Closure } from 'gridmoves';
import { FACINGS } from '../../src/model/grid/facing.js';
import { type Board, findCell, sameCell, SIDES, wayFrom } from './board.js';
import { firstTickOf, isWall, kindOf, moversOf, uses, valueAt } from './kinds.js';
import { placeOf } from './misfits.js';
import { isTimePuzzle } from './problem.js';
import { idleDoor } from './timetables.js';
import { anchorsOf, hiddenCellsOf, nounOf, type Token, tokensAt } from './tokens.js';

/** A board at a moment of its plan or its run. */
export interface Moment {
  readonly board: Board;
  /** Where the mover, rooks or pieces are now, which may be between cells. */
  readonly movers: readonly Cell[];
  /** The way that each faces, in radians clockwise from east. */
  readonly angles?: readonly number[];
  /** Where each robot of a running fleet is bound. The board's starts and goals are then out of sight. */
  readonly runningGoals?: readonly (Cell | undefined)[];
}

/** The mover that is drawn on a cell, or -1. */
export function moverOn({ movers }: Moment, cell: Cell): number {
  return movers.findIndex(({ x, y }) => Math.round(x) === cell.x && Math.round(y) === cell.y);
}

export function closuresAt({ closures }: Board, cell: Cell): Closure[] {
  return closures.filter((closure) => sameCell(closure, cell));
}

/** What is on a cell, in words: for a screen reader, and under the pointer. */
export function describeCell(moment: Moment, cell: Cell): string {
  const { board, angles, runningGoals } = moment;
  const moverName = (index: number): string =>
    `mover ${index}${board.movers[index]?.name ? ` (${board.movers[index].name})` : ''}`;
  const drawn = uses(board, 'start') ? -1 : moverOn(moment, cell);
  const began = runningGoals || uses(board, 'start') ? -1 : findCell(moversOf(board), cell);
  const goals = runningGoals ?? anchorsOf(board, 'moverGoals');
  const bound = goals.findIndex((goal) => goal && sameCell(goal, cell));
  const whoIs = (index: number): string =>
    uses(board, 'movers') ? moverName(index) : nounOf(board, 'pieces');
  const nameOf = ({ name }: Token): string | false => {
    if (name === 'pieces' || name === 'movers' || name === 'moverGoals') return false;
    const idle = name === 'doors' && idleDoor(closuresAt(board, cell), firstTickOf(board));
    return idle ? `door that ${idle}` : nounOf(board, name);
  };
  const barred = Object.entries(SIDES).filter(
    ([, way]) =>
      uses(board, 'barriers') &&
      board.barriers.some(
        ({ from, to }) => sameCell(from, cell) && sameCell(wayFrom(from, to), way),
      ),
  );
  const opensAt = valueAt(board, 'opensAt', cell);
  const cost = valueAt(board, 'costs', cell);
  const parts = [
    drawn >= 0 && whoIs(drawn),
    drawn >= 0 && angles && `facing ${FACINGS[Math.round((2 * angles[drawn]) / Math.PI) & 3]}`,
    began >= 0 && began !== drawn && `start of ${uses(board, 'movers') ? '' : 'a '}${whoIs(began)}`,
    bound >= 0 && `goal of ${moverName(bound)}`,
    ...tokensAt(board, cell).map(nameOf),
    findCell(hiddenCellsOf(board), cell) >= 0 && 'kept clear for another kind',
    isWall(board, cell) && 'wall',
    opensAt > 0 && `opens at ${opensAt}`,
    cost !== 1 && `costs ${cost}`,
    barred.length > 0 && `no way ${barred.map(([side]) => side).join(' or ')}`,
  ].filter(Boolean);
  return `${placeOf(cell)}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`;
}

/** The task, in a sentence or two. */
export function describeRules(board: Board): string {
  return isTimePuzzle(board)
    ? 'Each number is the first tick at which its cell may be entered. Go from corner to corner, a step every tick, never standing still.'
    : kindOf(board).task(board);
}
