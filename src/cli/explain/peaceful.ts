/** `peaceful --explain`: the board, a method's steps, the result, and why no plan is shorter. */
import { type Cell, GridmovesError, LIMITS, peacefulProblem } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import { type Axis, traceBruteForce, traceGreedy } from '../../textbook/index.js';
import { BLANK, drawBoard, type Label, MOST_LINES } from './board.js';
import { Excerpt } from './excerpt.js';
import { Page, type Style } from './page.js';

const HEADINGS = { row: 'The rows', column: 'The columns' } as const;
/** Up to this many assignments an axis, which is four rooks, every one is shown. */
const MOST_TRIES_SHOWN = 24;

export function explainPeaceful(
  pairs: number[][],
  method: 'greedy' | 'brute-force',
  style: Style,
): string {
  const { rooks } = peacefulProblem(pairs);
  if (rooks.length === 0) return 'There are no rooks, so no move is needed and the answer is 0.\n';
  if (rooks.length > LIMITS.rooksToPlan) {
    const detail = `a walkthrough includes a plan, so it takes at most ${grouped(LIMITS.rooksToPlan)} rooks`;
    throw new GridmovesError('too-large', detail, { path: 'rooks' });
  }
  const page = new Page(style);
  page.heading('The board');
  page.paragraph(
    'Each row and each column must end with exactly one rook. A move takes a rook to an empty side neighbour. ' +
      'Rooks are numbered from 0 in the order given, and cells are written [row, column].',
  );
  if (rooks.length > MOST_LINES)
    page.list([`(${rooks.length}×${rooks.length} is too large to draw)`]);
  drawRooks(page, rooks);
  page.paragraph(
    "A move changes a rook's row or its column, never both, so rows and columns can be solved separately.",
  );
  if (method === 'greedy') addGreedy(page, pairs);
  else addBruteForce(page, pairs);
  addProof(page, rooks);
  return page.toString();
}

function countByLine(rooks: readonly Cell[], axis: Axis): Int32Array {
  const counts = new Int32Array(rooks.length);
  for (const { x, y } of rooks) counts[axis === 'row' ? y : x]++;
  return counts;
}

/** A corner of a large board would be nearly empty, so none is drawn. */
function drawRooks(page: Page, rooks: readonly Cell[]): void {
  const side = rooks.length;
  if (side > MOST_LINES) return;
  const [inRow, inColumn] = [countByLine(rooks, 'row'), countByLine(rooks, 'column')];
  const rookAt = new Map(rooks.map(({ x, y }, rook) => [y * side + x, rook]));
  const labelAt = ({ x, y }: Cell): Label => {
    const rook = rookAt.get(y * side + x);
    if (rook === undefined) return BLANK;
    return { text: `R${rook}`, style: inRow[y] > 1 || inColumn[x] > 1 ? 'red' : 'green' };
  };
  drawBoard(page, { width: side, height: side, labelAt });
}

function addGreedy(page: Page, pairs: number[][]): void {
  let matches = new Excerpt<string>();
  const slides = new Excerpt<string>();
  let conflicts = '';
  for (const step of traceGreedy(pairs)) {
    if (step.kind === 'conflicts') {
      page.heading(HEADINGS[step.axis]);
      conflicts = step.sentence;
    } else if (step.kind === 'sort') {
      const { axis, sentence } = step;
      page.paragraph(
        `${conflicts} ${sentence} In that order, the first rook gets ${axis} 0, the next ${axis} 1, and so on.`,
      );
      matches = new Excerpt();
    } else if (step.kind === 'match') {
      matches.add(step.sentence);
      if (matches.count === pairs.length) page.list(matches.lines('rook', (line) => line));
    } else if (step.kind === 'sum') {
      page.heading('The moves');
      page.paragraph(step.sentence);
    } else if (step.kind === 'slide') {
      slides.add(step.sentence);
    } else if (step.answer > 0) {
      page.paragraph(
        'No rook is ever in the way if those that go up move first, top one first, then those that go down, ' +
          'bottom one first. After that each has a row to itself and can slide along it.',
      );
      page.list(slides.lines('slide', (line) => line));
      page.paragraph(step.sentence);
      drawRooks(page, step.rooks);
    }
  }
}

function addBruteForce(page: Page, pairs: number[][]): void {
  let tries: string[] = [];
  let showsAll = true;
  let skipped = 0;
  const noteSkipped = (): void => {
    if (skipped > 0) tries.push(`… ${grouped(skipped)} more, no better …`);
    skipped = 0;
  };
  for (const step of traceBruteForce(pairs)) {
    if (step.kind === 'axis') {
      page.heading(HEADINGS[step.axis]);
      page.paragraph(
        `${step.sentence} Each try lists the new ${step.axis}s in the rooks' order, and adds up how far they go.`,
      );
      [tries, showsAll] = [[], step.assignments <= MOST_TRIES_SHOWN];
    } else if (step.kind === 'try') {
      if (showsAll || step.improved) {
        noteSkipped();
        tries.push(step.sentence);
      } else skipped++;
    } else if (step.kind === 'best') {
      noteSkipped();
      page.list(tries);
      page.paragraph(step.sentence);
    } else if (step.kind === 'sum') {
      page.heading('The result');
      page.paragraph(step.sentence);
    } else if (step.answer > 0) {
      drawRooks(page, step.rooks);
      page.paragraph(
        'Brute force only adds up distances, as if rooks could pass through each other. That costs nothing: ' +
          'the greedy method reaches the same total, with an order of moves in which none meet.',
      );
    }
  }
}

/** A lower bound from counting alone, which owes nothing to either method. */
function addProof(page: Page, rooks: readonly Cell[]): void {
  const borders = new Excerpt<{ axis: Axis; line: number; held: number }>();
  let crossings = 0;
  for (const axis of ['row', 'column'] as const) {
    let held = 0;
    countByLine(rooks, axis).forEach((count, line) => {
      held += count;
      crossings += Math.abs(held - line - 1);
      if (held !== line + 1) borders.add({ axis, line, held });
    });
  }
  if (crossings === 0) {
    page.heading('Why the answer is 0');
    page.paragraph('Each row and each column has exactly one rook already.');
    return;
  }
  page.heading(
    `Why it cannot be done in fewer than ${crossings === 1 ? '1 move' : `${crossings} moves`}`,
  );
  page.paragraph(
    'Look at the border between two rows. In the end it must have as many rooks above it as rows, ' +
      'and that number changes only when a rook crosses it. The same goes for columns.',
  );
  page.list(borders.lines('border', ({ axis, line, held }) => describeBorder(axis, line, held)));
  page.paragraph(`That is ${crossings} in all, and a move crosses only one border.`);
}

function describeBorder(axis: Axis, line: number, held: number): string {
  const surplus = held - (line + 1);
  const [side, back, on] =
    axis === 'row' ? ['above', 'up', 'down'] : ['to the left', 'left', 'right'];
  return (
    `Between ${axis}s ${line} and ${line + 1}: ${counted(held, 'rook')} ${side} instead of ${grouped(line + 1)}, ` +
    `so ${grouped(Math.abs(surplus))} must cross going ${surplus > 0 ? on : back}.`
  );
}
