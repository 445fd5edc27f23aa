/** Makes a board of what one file holds. What a bare map leaves open is filled in, with a note. */
import { type Cell, GridmovesError, type Kind } from 'gridmoves';
import type { NamedPoint, ParsedInput } from 'gridmoves/formats';
import { type Board, cellOf, indexOf, type Mover } from '../model/board.js';
import { changeKind } from '../model/edits.js';
import { largestRegionOf, settle } from '../model/placing.js';
import { boardOf, boardOfGrid } from '../model/problem.js';
import { inPageWords } from './options.js';
import { PASTED_TITLE } from './scenario.js';

const MOST_POINTS_LISTED = 5;

export type Named = ParsedInput & { readonly name?: string };

export function boardOfInput(input: Named, kind?: Kind): Board {
  const { name, problem, grid, marks, hints, starts = [], tasks = [], points = [] } = input;
  const notes = input.notes.map((note) => inPageWords(note, hints));
  const title = name ?? PASTED_TITLE;
  if (problem) return { ...boardOf(problem), title, note: notes.join(' ') };
  if (!grid) throw new GridmovesError('invalid-input', 'it holds no board', { file: name });
  const bare = boardOfGrid(grid);
  const region = largestRegionOf(bare);
  const [first, last] = [region[0], region[region.length - 1]].map((index = 0) =>
    cellOf(bare, index),
  );
  const { start = first, goals = [], pieces = [], targets = [] } = marks ?? {};
  const movers = robotsOf(bare, starts, tasks);
  const marked = {
    ...bare,
    start,
    goals: goals.length > 0 ? goals : [last],
    pieces,
    targets,
    movers,
  };
  const marksKind = pieces.length + targets.length > 0 ? 'formation' : bare.kind;
  const board = changeKind(settle(marked), kind ?? (movers.length > 0 ? 'fleet' : marksKind));
  const advice =
    movers.length > 0
      ? 'Each robot goes to the first task that no other has. The later tasks are left out.'
      : `The map does not say what goes where. Drag things into place.${listed(points)}`;
  return { ...board, title, note: [...notes, advice].join(' ') };
}

/** A plan gives each mover one goal of its own. When the tasks run out, it is a start that is no task. */
function robotsOf(board: Board, starts: readonly Cell[], tasks: readonly Cell[][]): Mover[] {
  const goals = [
    ...new Set([...tasks.map(([first]) => first), ...starts].map((cell) => indexOf(board, cell))),
  ];
  return starts.map((start, id) => ({ start, goal: cellOf(board, goals[id]) }));
}

function listed(points: readonly NamedPoint[]): string {
  const shown = points
    .slice(0, MOST_POINTS_LISTED)
    .map(({ name, x, y }) => `${name} (x ${x}, y ${y})`);
  const more = points.length > shown.length ? ` and ${points.length - shown.length} more` : '';
  return shown.length > 0 ? ` It names ${shown.join(', ')}${more}.` : '';
}
