/** Makes a board of what one file holds. What a bare map leaves open is filled in, with a note. */
import { type Cell, GridmovesError, type Kind, type Problem, type Result } from 'gridmoves';
import type { NamedPoint, ParsedInput } from 'gridmoves/formats';
import { leagueSetup } from 'gridmoves/simulation';
import { type Board, cellOf, indexOf, type Mover, PASTED_TITLE } from '../model/board.js';
import { changeKind } from '../model/edits.js';
import { endsOf } from '../model/placing.js';
import { boardOf, boardOfDraft, boardOfGrid } from '../model/problem.js';
import { inPageWords } from './options.js';

const MOST_POINTS_LISTED = 5;

export type Named = ParsedInput & {
  readonly name?: string;
  /** In place of a problem that the library refuses. */
  readonly draft?: Problem;
  /** Reads a plan again, now that its problem can say who is who and how long a step takes. */
  readonly resultFor?: (problem: Problem) => Result;
};

export function boardOfInput(input: Named, kind?: Kind): Board {
  const { name, problem, grid, marks, hints, starts = [], tasks = [], points = [] } = input;
  const notes = input.notes.map((note) => inPageWords(note, hints));
  const names = { title: name ?? PASTED_TITLE, file: name };
  const whole = problem ? boardOf(problem) : input.draft && boardOfDraft(input.draft);
  if (whole) return { ...whole, ...names, note: notes.join(' ') };
  if (!grid) throw new GridmovesError('invalid-input', 'it holds no board', { file: name });
  const bare = boardOfGrid(grid);
  const [first, last] = endsOf(bare);
  const { start = first, goals = [], pieces = [], targets = [] } = marks ?? {};
  const marked = { ...bare, start, goals: goals.length > 0 ? goals : [last] };
  let board: Board = marked;
  let advice = `The map does not say what goes where. Drag things into place.${listed(points)}`;
  if (pieces.length + targets.length > 0) {
    const formation = changeKind(marked, 'formation');
    board = {
      ...formation,
      pieces: pieces.length > 0 ? pieces : formation.pieces,
      targets: targets.length > 0 ? targets : formation.targets,
    };
  } else if (input.league) {
    const { spec, options } = leagueSetup({ grid, starts, tasks, league: input.league });
    const movers = robotsOf(bare, starts, tasks).map((robot, id) => ({
      ...spec.movers[id],
      ...robot,
    }));
    board = {
      ...changeKind(marked, 'fleet'),
      movers,
      turnTicks: spec.turnTicks ?? 0,
      league: JSON.stringify(options),
    };
    advice =
      'In a plan, each robot goes to the first task that no other has. “Keep running” does all the tasks.';
  }
  return { ...changeKind(board, kind ?? board.kind), ...names, note: [...notes, advice].join(' ') };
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
