/** The parts of the page that need no browser. */
import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { solve } from 'gridmoves';
import { formatJson } from 'gridmoves/formats';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EXAMPLES } from '../../playground/gallery/examples.js';
import { blankBoard, cellOf, cellsBetween } from '../../playground/model/board.js';
import { changeKind, paint } from '../../playground/model/edits.js';
import { shortNumber } from '../../playground/model/numbers.js';
import { withMoverCount } from '../../playground/model/placing.js';
import { plainProblemOf, problemOf } from '../../playground/model/problem.js';
import { idleDoor } from '../../playground/model/timetables.js';
import { beginStroke } from '../../playground/model/tools.js';
import { inBoardWords } from '../../playground/model/wording.js';
import { readLink } from '../../playground/reading/reading.js';
import { runningBoardOf } from '../../playground/running/ground.js';
import { Run } from '../../playground/running/run.js';
import { packHistory, unpackHistory } from '../../playground/storage/history.js';
import { modeOfLink } from '../../playground/storage/link.js';
import { oldSession } from '../../playground/storage/version-1.js';
import { isShut } from '../../src/scene/hazards.js';
import { rounds, seeded } from '../support/random.js';

test('a short number is exact, or says that it is not', () => {
  const numbers = [0.25, 99_950, 100_000, 100_001, 999_999, 7_800_000, 1e12, 1e15];
  expect(numbers.map(shortNumber).join(' ')).toBe('0.25 99950 100k 100k+ 999k+ 7.8M 1e12 1000e12');
});

test('a goal that a route lists twice becomes one target', () => {
  const goal = { x: 2, y: 0 };
  const formation = changeKind({ ...blankBoard('route', 3, 1), goals: [goal, goal] }, 'formation');
  expect(solve(problemOf(formation))).toMatchObject({ status: 'solved', moves: 2 });
});

test("the library's terms become the page's", () => {
  expect(
    inBoardWords('A closure or an obstacle, as closures[2] says; use findPath (kind "path")'),
  ).toBe('A door or a patrol, as a door says; use “Path”');
});

test('a door is said never to shut or open just when no tick shows otherwise', () => {
  const verdicts = new Set();
  for (let seed = 1; seed <= rounds(3000); seed++) {
    const { between } = seeded(seed);
    const closures = Array.from({ length: between(1, 3) }, () => {
      const from = between(0, 3);
      const until = between(0, 9) > 0 ? from + between(0, 3) : undefined;
      return { x: 0, y: 0, from, until, every: until && between(0, 1) ? between(1, 5) : undefined };
    });
    const first = between(0, 4);
    const shut = Array.from({ length: 200 }, (_, i) => isShut(closures, first + i));
    const wanted = shut.includes(true) ? !shut.includes(false) && 'never opens' : 'never shuts';
    expect(idleDoor(closures, first) ?? false, `seed ${seed}`).toBe(wanted);
    verdicts.add(wanted);
  }
  expect(verdicts.size).toBe(3);
});

test('a long history is kept in little room', () => {
  const { between } = seeded(1);
  const past = [withMoverCount(blankBoard('path', 60, 60), 40)];
  for (let step = 0; step < 100; step++) {
    const painted = paint(past[step], 'costs', [cellOf(past[0], between(0, 3599))], step + 2);
    past.push(withMoverCount(painted, between(30, 50)));
  }
  const history = { board: past.pop()!, past, future: [] };
  const stored = serialize(packHistory(history));
  expect(stored.length).toBeLessThan(150_000);
  expect(unpackHistory(deserialize(stored))).toEqual(history);
});

test('every board and link that the release stored opens whole', async () => {
  const path = new URL('../fixtures/page-9603912/stored.json', import.meta.url);
  const { session, problems, links } = JSON.parse(readFileSync(path, 'utf8'));
  vi.stubGlobal('sessionStorage', { getItem: (key: string) => session[key] });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { past, board, future } = oldSession()!.history;
  const boards = [...past, board, ...future];
  expect(boards).toHaveLength(problems.length);
  // Its fleets hid the costs and the teleporter, which are still on the board.
  const { costs, links: jumps } = problems[7].grid;
  boards.forEach((each, i) => {
    const grid = { ...problems[i].grid, ...(each.kind === 'fleet' && { costs, links: jumps }) };
    expect(JSON.parse(formatJson(plainProblemOf(each)))).toEqual({ ...problems[i], grid });
  });
  expect(changeKind(board, 'route')).toMatchObject({
    start: problems[7].start,
    goals: [problems[7].goal],
  });
  for (const { hash, problem } of links)
    expect(plainProblemOf(await readLink(hash))).toEqual(problem);
  expect(links.map(({ hash }) => modeOfLink(`${hash}).`))).toEqual(['plan', 'plan', 'try', 'run']);
});

test('running robots never meet or enter a wall, and the work goes on, whatever is drawn', () => {
  const { between, fraction, pick } = seeded(2);
  const first = withMoverCount({ ...blankBoard('fleet', 8, 8), turnTicks: 1 }, 12, fraction);
  const run = new Run(first, 'fast');
  let board = first;
  let before = run.step({ board, held: [], effort: 'fast' });
  let finished = 0;
  for (let tick = 0; tick < 300; tick++) {
    const isEdited = tick % 20 === 0;
    for (let stroke = 0; isEdited && stroke < 3; stroke++) {
      const [from, to] = [0, 1].map(() => cellOf(board, between(0, 63)));
      const tool = pick(['wall', 'thinWall', 'ledge', 'door', 'teleporter'] as const);
      const base = stroke === 0 ? first : board;
      const drawn = beginStroke(base, tool, from, { cost: 2, side: 'down' }, { isRunning: true });
      board = drawn?.cross([from, ...cellsBetween(from, to)]) ?? base;
    }
    const effort = tick < 280 ? 'fast' : 'best';
    const frame = run.step({ board: isEdited ? board : undefined, held: [3], effort });
    const { walls } = runningBoardOf(board);
    expect(new Set(frame.places.map(({ x, y }) => `${x} ${y}`)).size).toBe(12);
    expect(frame.places[3]).toEqual(before.places[3]);
    expect(frame.used.filter((cell) => walls?.[cell] && !before.used.includes(cell))).toEqual([]);
    expect(board.movers).toBe(first.movers);
    [before, finished] = [frame, finished + frame.finished];
  }
  expect(finished).toBeGreaterThan(100);
});

test('a robot is drawn part of the way through a slow turn and a slow step', () => {
  const movers = [{ start: { x: 0, y: 0 }, goal: { x: 0, y: 1 }, pace: 2 }];
  const run = new Run({ ...blankBoard('fleet', 1, 2), movers, turnTicks: 2 }, 'fast');
  const frames = [1, 2, 3, 4].map(() => run.step({ held: [], effort: 'fast' }));
  expect(frames.map(({ angles }) => angles![0] / Math.PI)).toEqual([0.25, 0.5, 0.5, 0.5]);
  expect(frames.map(({ places }) => places[0].y)).toEqual([0, 0, 0.5, 1]);
});

test('a running robot waits for a door', () => {
  const movers = [{ start: { x: 0, y: 0 }, goal: { x: 2, y: 0 } }];
  const closures = [{ x: 1, y: 0, from: 0, until: 4 }];
  const run = new Run({ ...blankBoard('fleet', 3, 1), movers, closures }, 'fast');
  const places = [1, 2, 3, 4, 5].map(() => run.step({ held: [], effort: 'fast' }).places[0].x);
  expect(places).toEqual([0, 0, 0, 1, 2]);
});

test('every example has a plan, or shows why not', () => {
  const small = EXAMPLES.filter(({ board }) => board().movers.length + board().pieces.length < 100);
  const unsolved = small.filter(({ board }) => solve(problemOf(board())).status !== 'solved');
  expect(unsolved.map(({ title }) => title)).toEqual(['Boxed in']);
});
