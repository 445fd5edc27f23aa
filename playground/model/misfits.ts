/**
 * What no longer fits where it was placed, because the size, the walls or the rules have changed.
 * Nothing is moved for that: the page says so, and offers a remedy that the visitor may take.
 */
import type { Barrier, Cell } from 'gridmoves';
import { counted } from '../../src/model/text.js';
import { type Board, cellOf, clampTo, isOn, wayFrom } from './board.js';
import { isWall, moverSizeOf, uses } from './kinds.js';
import { memoized } from './memo.js';
import { trimPatrol } from './timetables.js';
import {
  anchorsOf,
  bodiesOf,
  moveToken,
  nounOf,
  removeToken,
  type Token,
  TOKEN_NAMES,
  type TokenName,
} from './tokens.js';

export interface Misfit {
  readonly message: string;
  readonly cells: readonly Cell[];
  readonly remedy: string;
  mended(): Board;
}

export const misfitsOf = memoized((board: Board): Misfit[] => [
  ...TOKEN_NAMES.flatMap((name) => tokenMisfits(board, name)),
  ...barrierMisfits(board),
]);

export const placeOf = ({ x, y }: Cell): string => `x ${x}, y ${y}`;

/** As in "The goal at x 1, y 2 is" and "3 goals, the first at x 1, y 2, are". */
export function subjectOf(noun: string, cells: readonly Cell[]): string {
  return cells.length === 1
    ? `The ${noun} at ${placeOf(cells[0])} is`
    : `${counted(cells.length, noun)}, the first at ${placeOf(cells[0])}, are`;
}

function tokenMisfits(board: Board, name: TokenName): Misfit[] {
  const [anchors, bodies] = [anchorsOf(board, name), bodiesOf(board, name)];
  const isLone = name === 'start' || name === 'goals';
  const faultOf = (body: readonly Cell[]): string | undefined => {
    const isOff = body.some((cell) => !isOn(board, cell));
    if (!isOff && !body.some((cell) => isWall(board, cell))) return undefined;
    if (isLone && isOn(board, body[0]) && !isWall(board, body[0]))
      return `too cramped for a mover of size ${moverSizeOf(board)}`;
    return isOff ? 'off the board' : 'on a wall';
  };
  const faults = bodies.map(faultOf);
  return [...new Set(faults)].flatMap((fault) => {
    if (!fault) return [];
    const indexes = [...faults.keys()].filter((i) => faults[i] === fault);
    const cells = indexes.map((i) => anchors[i]);
    const them = cells.length === 1 ? 'it' : 'them';
    const [remedy, mend] = isLone
      ? [`Move ${them} to the nearest free place`, movedToRoom]
      : name === 'patrols' && fault === 'off the board'
        ? [`Cut ${them} short`, trimmed]
        : [
            `Remove ${name === 'moverGoals' ? `the mover${them === 'it' ? '' : 's'}` : them}`,
            removeToken,
          ];
    // From the last, so that the earlier ones keep their numbers.
    const mended = (): Board =>
      indexes.reduceRight((next, index) => mend(next, { name, index }), board);
    return { message: `${subjectOf(nounOf(board, name), cells)} ${fault}.`, cells, remedy, mended };
  });
}

function barrierMisfits(board: Board): Misfit[] {
  const fits = ({ from, to }: Barrier): boolean => isOn(board, from) && isOn(board, to);
  if (!uses(board, 'barriers') || board.barriers.every(fits)) return [];
  const cells = board.barriers.filter((each) => !fits(each)).map(({ from }) => from);
  const message = `Ledges or thin walls are off the board, the first at ${placeOf(cells[0])}.`;
  const mended = (): Board => ({ ...board, barriers: board.barriers.filter(fits) });
  return [{ message, cells, remedy: 'Remove them', mended }];
}

/** The same board if there is no room anywhere. */
function movedToRoom(board: Board, token: Token): Board {
  const anchor = anchorsOf(board, token.name)[token.index];
  const middle = clampTo(board, anchor);
  let [best, shortest] = [board, Infinity];
  for (let index = 0; index < board.width * board.height; index++) {
    const cell = cellOf(board, index);
    const distance = Math.abs(cell.x - middle.x) + Math.abs(cell.y - middle.y);
    if (distance >= shortest || isWall(board, cell)) continue;
    const moved = moveToken(board, token, wayFrom(anchor, cell));
    if (moved && moved !== board) [best, shortest] = [moved, distance];
  }
  return best;
}

function trimmed(board: Board, { index }: Token): Board {
  const rest = trimPatrol(board.obstacles[index], board);
  return { ...board, obstacles: board.obstacles.toSpliced(index, 1, ...(rest ? [rest] : [])) };
}
