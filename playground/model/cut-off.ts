/** The cells to point at when there is no plan. */
import type { Cell, Result } from 'gridmoves';
import { counted } from '../../src/model/text.js';
import { type Board, indexOf } from './board.js';
import { subjectOf } from './misfits.js';
import { regionsOfBoard } from './placing.js';

export interface CutOff {
  readonly cells: readonly Cell[];
  /** In place of the result's own. */
  readonly message?: string;
}

export function cutOffIn(board: Board, result: Result): CutOff | undefined {
  if (result.status !== 'impossible' || board.brought) return undefined;
  if ('movers' in result) return { cells: result.movers.map((id) => board.movers[id].goal) };
  if (result.reason !== 'walled-off') return undefined;
  return board.kind === 'formation' ? shortageOn(board) : { cells: board.goals };
}

/**
 * Where pieces and targets are as many, one region's lack is another's plenty. The small room is
 * the one that a visitor calls walled off, whichever it holds.
 */
function shortageOn(board: Board): CutOff {
  const regions = regionsOfBoard(board);
  const sizes = new Int32Array(regions.length + 1);
  for (const region of regions) sizes[region]++;
  const regionOf = (cell: Cell): number => regions[indexOf(board, cell)];
  const byRegion = (cells: readonly Cell[]): Cell[][] => {
    const groups: Cell[][] = [];
    for (const cell of cells) (groups[regionOf(cell)] ??= []).push(cell);
    return groups;
  };
  const sides = [
    { noun: 'target', own: board.targets, otherNoun: 'piece', others: board.pieces },
    { noun: 'piece', own: board.pieces, otherNoun: 'target', others: board.targets },
  ];
  const shortages = sides.flatMap(({ noun, own, otherNoun, others }) => {
    const partners = byRegion(others);
    return byRegion(own.length <= others.length ? own : []).flatMap((cells, region) => {
      const count = partners[region]?.length ?? 0;
      const company =
        count === 0 ? `from every ${otherNoun}` : `with only ${counted(count, otherNoun)}`;
      const message = `${subjectOf(noun, cells)} walled off ${company}.`;
      return count < cells.length ? { cells, message, size: sizes[region] } : [];
    });
  });
  const { cells, message } = shortages.reduce((a, b) => (b.size < a.size ? b : a));
  return { cells, message };
}
