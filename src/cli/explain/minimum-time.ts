/** `min-time --explain`: the grid, the search, the route, and why no route is faster. */
import { type Cell, minimumTime } from '../../index.js';
import { counted, directionOf, grouped, pair } from '../../model/text.js';
import type { Visit } from '../../textbook/index.js';
import { BLANK, drawBoard, type Label } from './board.js';
import { Page, type Style } from './page.js';
import { ARROWS, describeRoute } from './route.js';
import { type Round, SearchRecord, type Take } from './search-record.js';

const QUEUE_SHOWN = 5;

export function explainMinimumTime(grid: number[][], style: Style): string {
  const search = new SearchRecord(grid);
  const { ending } = search;
  const page = new Page(style);
  addGrid(page, grid);
  if (ending?.kind === 'boxed-in') {
    addBoxedIn(page, ending.sentence);
  } else if (grid.length === 1 && grid[0].length === 1) {
    page.paragraph('The start is the goal, so no step is needed and the answer is 0.');
  } else {
    const answer = ending?.answer ?? minimumTime(grid);
    addSearch(page, search, answer);
    if (ending) addRoute(page, grid, search, ending.route);
    addProof(page, grid, answer, ending?.route.at(-2));
  }
  return page.toString();
}

function goalOf(grid: number[][]): Cell {
  return { x: grid[0].length - 1, y: grid.length - 1 };
}

function addGrid(page: Page, grid: number[][]): void {
  page.heading('The grid');
  page.paragraph(
    'Each number is the first tick at which its cell may be entered. Cells are written [row, column]. ' +
      `You start on [0, 0] at tick 0, must step to a side neighbour at every tick, and want to reach ${pair(goalOf(grid))}.` +
      (grid[0][0] === 0 ? '' : ' The start counts as open, whatever its number.'),
  );
  const labelAt = ({ x, y }: Cell): Label => ({ text: String(grid[y][x]) });
  drawBoard(page, { width: grid[0].length, height: grid.length, labelAt });
}

function addBoxedIn(page: Page, sentence: string): void {
  page.heading('Why the answer is -1');
  page.paragraph(sentence);
  page.paragraph(
    'Standing still is not allowed, and passing the time by stepping back and forth takes an open neighbour. ' +
      'This is the only way to fail: after one step there is always a cell to go back to, and every cell opens in the end.',
  );
}

function addSearch(page: Page, { rounds, ending }: SearchRecord, answer: number): void {
  page.heading("Dijkstra's search");
  page.paragraph(
    'Keep a queue of cells by the tick at which they can be entered. Take the earliest, and work out the tick for each ' +
      'neighbour not yet taken. If one is still closed, pass the time by stepping back and forth. That uses two ticks ' +
      'a round, so an odd wait must be rounded up: this is the parity rule.',
  );
  page.list(rounds.lines('cell', describeRound));
  page.paragraph(
    ending?.sentence ??
      `The walkthrough stops here, after ${counted(rounds.count, 'cell')}. The fast planner, which takes cells in the same order of ticks, reaches the goal at tick ${answer}.`,
  );
}

function describeRound({ take, neighbours, next }: Round): string[] {
  const details = next ? [...neighbours, describeQueue(next)] : neighbours;
  return [take.sentence, ...details.map((detail) => `  ${detail}`)];
}

/** The queue just before `next` left it. */
function describeQueue(next: Take): string {
  const shown = [next, ...next.queue].slice(0, QUEUE_SHOWN);
  const more = next.queueSize + 1 - shown.length;
  const entries = shown.map(({ cell, tick }) => `${pair(cell)} at ${tick}`).join(', ');
  return `Queue: ${entries}${more > 0 ? ` and ${grouped(more)} more` : ''}.`;
}

function addRoute(page: Page, grid: number[][], search: SearchRecord, route: Visit[]): void {
  const goal = goalOf(grid);
  const arrows = new Map<string, string>([[pair(goal), '*']]);
  for (let i = 0; i + 1 < route.length; i++) {
    arrows.set(pair(route[i].cell), ARROWS[directionOf(route[i].cell, route[i + 1].cell)]);
  }
  const labelAt = (cell: Cell): Label => {
    const visit = search.visitOf(cell);
    if (!visit) return { ...BLANK, text: `${BLANK.text} ` };
    if (!visit.taken) return { text: `(${visit.tick})`, style: 'dim' };
    const arrow = arrows.get(pair(cell));
    return arrow ? { text: ` ${visit.tick}${arrow}`, style: 'green' } : { text: `${visit.tick} ` };
  };
  page.heading('The route');
  page.paragraph(
    'These are the earliest arrivals. Arrows lead to the goal (*); a tick in brackets was still in the queue, and a dot was never looked at.',
  );
  drawBoard(page, { width: goal.x + 1, height: goal.y + 1, labelAt, corner: 'bottom right' });
  page.list(describeRoute(route, grid));
}

/** The simplest argument that fits. */
function addProof(page: Page, grid: number[][], answer: number, beforeGoal?: Visit): void {
  const goal = goalOf(grid);
  const distance = goal.x + goal.y;
  const opensAt = grid[goal.y][goal.x];
  page.heading(`Why no route arrives before tick ${answer}`);
  if (answer === distance) {
    page.paragraph(
      `The goal is ${counted(distance, 'step')} from the start, and every step takes a tick.`,
    );
  } else if (answer === opensAt) {
    page.paragraph(`The goal does not open until tick ${opensAt}.`);
  } else if (answer === opensAt + 1) {
    const parity = distance % 2 === 0 ? 'even' : 'odd';
    page.paragraph(
      `The goal opens at tick ${opensAt}, but cannot be entered then. Every tick changes your row + column by exactly 1, ` +
        `and the goal's is ${distance}, which is ${parity}. So you can be on it only at ${parity} ticks, and the first of those from ${opensAt} on is ${answer}.`,
    );
  } else {
    const neighbour = beforeGoal ? `is ${pair(beforeGoal.cell)}, at` : 'is reached at';
    page.paragraph(
      'Reaching a cell later never helps, because the ticks at which you can be on it are an even number apart, so whoever is early can step back and forth until then. ' +
        'So each cell leaves the queue at its earliest arrival: any other way to it would pass through a cell ' +
        'that was still in the queue, and none of those was earlier. ' +
        `The goal can be entered only from a neighbour. The first of those to leave the queue ${neighbour} tick ${answer - 1}, and the last step takes one more.`,
    );
  }
}
