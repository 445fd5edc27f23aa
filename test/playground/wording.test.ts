/** Whatever a visitor draws, the page explains it in its own words. */
import { GridmovesError, type Result, solve, verify } from 'gridmoves';
import { expect, test } from 'vitest';
import { blankBoard, type Board, cellsBetween } from '../../playground/model/board.js';
import { changeKind } from '../../playground/model/edits.js';
import { misfitsOf } from '../../playground/model/misfits.js';
import { problemOf } from '../../playground/model/problem.js';
import { beginStroke, toolsFor } from '../../playground/model/tools.js';
import { explainRefusal, explainResult, inBoardWords } from '../../playground/model/wording.js';
import { type Random, rounds, seeded } from '../support/random.js';

const LIBRARY_TERMS =
  /\[\d|grid\.|closure|obstacle|barrier|\blinks?\b|findPath|plan[A-Z]|createFleet|turnTicks|"(wait|stay|diagonals)"/;

function edited(board: Board, { between, chance, pick }: Random): Board {
  if (chance(0.1)) return changeKind(board, pick(['route', 'path', 'formation', 'fleet'] as const));
  if (chance(0.15)) {
    const diagonals = pick(['never', 'always', 'both-sides-free'] as const);
    const settings = { wait: chance(0.7), stay: chance(0.3), size: between(1, 2), diagonals };
    return { ...board, ...settings, turnTicks: +chance(0.2), following: chance(0.8) };
  }
  const cell = () => ({ x: between(0, board.width - 1), y: between(0, board.height - 1) });
  const [from, tool] = [cell(), pick(toolsFor(board)).name];
  const stroke = beginStroke(board, tool, from, { cost: pick([3, 0.5]), side: 'right' });
  return stroke?.cross([from, ...cellsBetween(from, cell())]) ?? board;
}

/** Why each board of a run of edits has no plan, and what is wrong with the plan before it. */
function* messagesOf(random: Random): Generator<string> {
  let board = blankBoard('route', random.between(2, 5), random.between(1, 3));
  let before: Result | undefined;
  for (let edit = 0; edit < 25; edit++) {
    board = edited(board, random);
    try {
      const result = solve(problemOf(board), { maxStates: 2000 });
      if ('reason' in result) yield explainResult(board, result);
      const faults = before?.kind === board.kind ? verify(problemOf(board), before).violations : [];
      yield* faults.map(({ message }) => inBoardWords(message));
      before = result;
    } catch (error) {
      if (!(error instanceof GridmovesError)) throw error;
      const misfits = misfitsOf(board).map(({ message }) => message);
      yield* misfits.length > 0 ? misfits : [explainRefusal(board, error)];
    }
  }
}

test("no refusal, reason or fault has the library's terms", () => {
  const seeds = Array.from({ length: rounds(150) }, (_, i) => i + 1);
  const messages = [...new Set(seeds.flatMap((seed) => [...messagesOf(seeded(seed))]))];
  expect(messages.filter((message) => LIBRARY_TERMS.test(message))).toEqual([]);
  for (const word of ['door', 'patrol', 'ledge', 'teleporter', 'May stand still', 'Diagonal steps'])
    expect(messages.join()).toContain(word);
});
