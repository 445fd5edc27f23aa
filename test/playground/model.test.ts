/** The parts of the page that need no browser. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { isShut } from '../../src/scene/hazards.js';
import { RunningFleet } from '../../playground/running/run.js';
import { blankBoard, type Board, cellOf } from '../../playground/model/board.js';
import { paint } from '../../playground/model/edits.js';
import { shortNumber } from '../../playground/model/numbers.js';
import { withMoverCount } from '../../playground/model/placing.js';
import { idleDoor } from '../../playground/model/timetables.js';
import { inBoardWords } from '../../playground/model/wording.js';
import { loadSession, saveSession, type Session } from '../../playground/storage/session.js';
import { rounds, seeded } from '../support/random.js';

test('a short number is exact, or says that it is not', () => {
  const numbers = [0.25, 99_950, 100_000, 100_001, 999_999, 7_800_000, 1e12, 1e15];
  expect(numbers.map(shortNumber).join(' ')).toBe('0.25 99950 100k 100k+ 999k+ 7.8M 1e12 1000e12');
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

function storeUpTo(characters: number) {
  let stored = '';
  const setItem = (_: string, text: string) => {
    if (text.length > characters) throw new Error('full');
    stored = text;
  };
  vi.stubGlobal('sessionStorage', { getItem: () => stored, setItem });
  onTestFinished(() => void vi.unstubAllGlobals());
}

test('a session keeps a long history in little room, and says when it cannot', () => {
  const { between } = seeded(1);
  const past = [withMoverCount(blankBoard('path', 60, 60), 40)];
  for (let step = 0; step < 100; step++) {
    const painted = paint(past[step], 'costs', [cellOf(past[0], between(0, 3599))], step + 2);
    past.push(withMoverCount(painted, between(30, 50)));
  }
  const session = { history: { board: past.pop(), past, future: [] } } as unknown as Session;
  storeUpTo(100_000);
  expect(saveSession(session)).toBe(true);
  expect(loadSession()).toEqual(session);
  storeUpTo(10_000);
  expect(saveSession(session)).toBe(false);
  expect(loadSession()?.history.board).toEqual(session.history.board);
});

test('running robots never meet or enter a wall, wherever walls are put', () => {
  const { between } = seeded(2);
  let board: Board = withMoverCount(blankBoard('fleet', 8, 8), 20, () => between(0, 999) / 1000);
  const fleet = new RunningFleet(board, 'fast');
  let before = fleet.step({ board, held: [], effort: 'fast' }).cells.slice();
  let reached = 0;
  for (let tick = 0; tick < 200; tick++) {
    const walls = Uint8Array.from({ length: 64 }, () => +(between(0, 4) === 0));
    if (tick % 20 === 0) board = { ...board, walls };
    const effort = tick < 150 ? 'fast' : 'best';
    const { cells, arrived } = fleet.step({
      board: tick % 20 ? undefined : board,
      held: [3],
      effort,
    });
    expect([new Set(cells).size, cells[3]]).toEqual([20, before[3]]);
    expect(cells.filter((cell) => board.walls?.[cell] && !before.includes(cell))).toHaveLength(0);
    [before, reached] = [cells.slice(), reached + arrived];
  }
  expect(reached).toBeGreaterThan(100);
});
