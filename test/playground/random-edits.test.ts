/** Whatever a visitor does, only the things that an action is aimed at may move or go. */
import { type Cell, GridmovesError, solve } from 'gridmoves';
import { expect, test } from 'vitest';
import { JOBS } from '../../playground/jobs/jobs.js';
import {
  BLANK,
  blankBoard,
  type Board,
  cellOf,
  cellsBetween,
  LAYERS,
} from '../../playground/model/board.js';
import { changeKind } from '../../playground/model/edits.js';
import { isWall } from '../../playground/model/kinds.js';
import { misfitsOf } from '../../playground/model/misfits.js';
import { type Mode, modesOf } from '../../playground/model/modes.js';
import { isTimePuzzle, plainProblemOf, problemOf } from '../../playground/model/problem.js';
import { resize } from '../../playground/model/resizing.js';
import { beginStroke, toolsFor } from '../../playground/model/tools.js';
import { Editor } from '../../playground/state/editor.js';
import { packHistory, unpackHistory } from '../../playground/storage/history.js';
import { type Random, rounds, seeded } from '../support/random.js';

const KINDS = ['route', 'path', 'peaceful', 'formation', 'fleet'] as const;
const LISTS = [
  'goals',
  'pieces',
  'targets',
  'movers',
  'stations',
  'runWalls',
  'closures',
  'obstacles',
  'barriers',
  'links',
] as const;
/** What each tool may take away or move. */
const AIMED_AT = {
  wall: /^(walls|runWalls)/,
  cost: /^costs/,
  door: /^(walls|closures)/,
  thinWall: /^barriers/,
  ledge: /^barriers/,
  start: /^start/,
  goal: /^goals/,
  rook: /^pieces/,
  piece: /^pieces/,
  target: /^targets/,
  mover: /^movers/,
  station: /^stations/,
  move: /^(?!walls|costs|opensAt|barriers|runWalls)/,
  erase: /./,
};

/** All that is placed, seen or not, a line for each. It shares nothing with the page's own table. */
function inventoryOf(board: Board) {
  const whole = resize(board, { width: 8, height: 8 });
  const painted = LAYERS.flatMap((layer) =>
    [...(whole[layer] ?? [])].flatMap((value, i) =>
      value === BLANK[layer] ? [] : `${layer} ${JSON.stringify(cellOf(whole, i))} ${value}`,
    ),
  );
  const placed = LISTS.flatMap((list) =>
    board[list].map((item) => `${list} ${JSON.stringify(item)}`),
  );
  return [`start ${JSON.stringify(board.start)}`, ...placed, ...painted];
}

const fixturesOf = ({ closures, links, obstacles }: Board): Cell[] => [
  ...closures,
  ...links.flatMap(({ from, to }) => [from, to]),
  ...obstacles.flatMap(({ path }) => path),
];

class Visit {
  editor = new Editor({ past: [], board: blankBoard('route', 5, 4), future: [] });
  mode: Mode = 'plan';

  constructor(readonly random: Random) {}

  get board() {
    return this.editor.state.board;
  }

  /** Does one thing, and returns a test of the lines that it was allowed to lose. */
  act(): (line: string) => boolean {
    const { between, pick, chance } = this.random;
    const { editor, board } = this;
    if (!modesOf(board).includes(this.mode)) this.mode = 'plan';
    const [roll, tools] = [between(0, 13), toolsFor(board, this.mode)];
    if (roll === 0) this.mode = pick(['plan', ...modesOf(board)]);
    else if (roll <= 2) editor.edit((now) => changeKind(now, pick(KINDS)));
    else if (roll === 3) {
      editor.edit((now) => resize(now, { width: between(2, 7), height: between(2, 6) }));
      return (line) => isTimePuzzle(board) && line.startsWith('goals');
    } else if (roll === 4) {
      const rules = {
        size: between(1, 3),
        wait: chance(0.7),
        stay: chance(0.2),
        turnTicks: +chance(0.3),
      };
      editor.edit((now) => ({ ...now, ...rules, diagonals: pick(['never', 'never', 'always']) }));
    } else if (roll === 5) {
      const { past, future } = editor.state;
      this.editor = new Editor(unpackHistory(structuredClone(packHistory(editor.state))));
      expect(this.editor.state).toMatchObject({
        past: { length: past.length },
        future: { length: future.length },
      });
      expect(this.board).toEqual(board);
    } else if (tools.length > 0) return this.stroke(pick(tools).name);
    return () => false;
  }

  stroke(tool) {
    const { between, pick } = this.random;
    const { editor, board } = this;
    const [from, to] = [0, 1].map(() => cellOf(board, between(0, board.width * board.height - 1)));
    const options = { cost: pick([3, 0.5]), side: pick(['down', 'right'] as const) };
    const stroke = beginStroke(board, tool, from, options, { isRunning: this.mode === 'run' });
    if (stroke) editor.beginStroke(stroke, from);
    editor.extendStroke(to);
    editor.endStroke();
    const crossed = [from, ...cellsBetween(from, to)];
    if (tool === 'wall') {
      const isOn = ({ x, y }: Cell) => x < board.width && y < board.height;
      const buried = fixturesOf(board).filter(
        (cell) => isOn(cell) && isWall(this.board, cell) && !isWall(board, cell),
      );
      expect(buried).toEqual([]);
      expect(misfitsOf(this.board).flatMap(({ cells }) => cells).length).toBeLessThanOrEqual(
        misfitsOf(board).flatMap(({ cells }) => cells).length,
      );
    }
    // A large mover is picked by any of its cells, and the start goes wherever the tool says.
    const isBroad = (line: string) =>
      /^start/.test(line) || (/^goals/.test(line) && board.size > 1);
    return (line: string) =>
      AIMED_AT[tool]?.test(line) &&
      (isBroad(line) || crossed.some(({ x, y }) => line.includes(`"x":${x},"y":${y}`)));
  }
}

test('nothing that was placed moves or is lost, and every board can be shared', async () => {
  const seen = { refused: 0, mended: 0 };
  for (let seed = 1; seed <= rounds(200); seed++) {
    const visit = new Visit(seeded(seed));
    const trail = [inventoryOf(visit.board)];
    for (let step = 0; step < 60; step++) {
      const before = visit.board;
      const mayLose = visit.act();
      const now = inventoryOf(visit.board);
      const lost = trail.at(-1)!.filter((line) => !now.includes(line) && !mayLose(line));
      expect(lost, `seed ${seed}, step ${step}`).toEqual([]);
      if (visit.editor.state.past.length === trail.length) trail.push(now);
      if (trail.length > 1 && visit.random.chance(0.1)) {
        visit.editor.undo();
        trail.pop();
        expect(inventoryOf(visit.board)).toEqual(trail.at(-1));
      }
      if (step % 15 < 14 || visit.board === before) continue;

      const { board } = visit;
      const shared = await JOBS.readLink(await JOBS.link(board));
      expect(sorted(plainProblemOf(shared)), `seed ${seed}`).toEqual(sorted(plainProblemOf(board)));
      seen.refused += +isRefused(board);
      for (const { mended, message } of misfitsOf(board)) {
        const next = mended();
        if (next === board) continue;
        seen.mended++;
        expect(misfitsOf(next).map((each) => each.message)).not.toContain(message);
      }
    }
  }
  expect(Math.min(seen.refused, seen.mended)).toBeGreaterThan(3);
});

/** The library writes barriers in its own order, and the default cost of a link. */
function sorted(problem) {
  const { barriers = [], links = [], ...grid } = problem.grid ?? {};
  const lines = (list) =>
    list.map(({ from, to, cost = 1 }) => JSON.stringify([from, to, cost])).sort();
  return { ...problem, grid, barriers: lines(barriers), links: lines(links) };
}

function isRefused(board: Board) {
  try {
    solve(problemOf(board), { maxStates: 100 });
    return false;
  } catch (error) {
    if (error instanceof GridmovesError) return true;
    throw error;
  }
}
