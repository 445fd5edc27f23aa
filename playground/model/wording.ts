/** The library speaks to programmers. Here its messages get the page's words, and x before y. */
import type { Impossible, Stopped } from 'gridmoves';
import type { Board } from './board.js';
import { moverSizeOf, PAGE_KINDS, uses, valueAt } from './kinds.js';
import { placeOf } from './misfits.js';

const KIND_OF_CALL: Readonly<Record<string, string>> = Object.fromEntries([
  ...Object.values(PAGE_KINDS).map(({ call, label }) => [call[0], label]),
  ['createFleet', 'Keep running'],
]);
const CALLS = new RegExp(
  `\\b(${Object.keys(KIND_OF_CALL).join('|')})\\b(?: \\(kind "\\w+"\\))?`,
  'g',
);

const GLOSSARY: readonly (readonly [RegExp, string])[] = [
  [/ \((?:closures|obstacles)\[\d+\]\)/g, ''],
  [/(?:grid\.)?closures\[\d+\]/g, 'a door'],
  [/(?:grid\.)?obstacles\[\d+\]/g, 'a patrol'],
  [/(?:grid\.)?links\[\d+\]/g, 'a teleporter'],
  [/(?:grid\.)?barriers\[\d+\]/g, 'a barrier'],
  [/\b(?:tracks|movers)\[(\d+)\]/g, 'mover $1'],
  [/\bclosure/g, 'door'],
  [/\b([Aa])n obstacle/g, '$1 patrol'],
  [/\bobstacle/g, 'patrol'],
  [/\bbarriers/g, 'ledges or thin walls'],
  [/\bbarrier/g, 'ledge or thin wall'],
  [/\blink(?=s?\b)/g, 'teleporter'],
  [/"stay"/g, '“Stays on the goal”'],
  [/"wait" is false/g, '“May stand still” is not ticked'],
  [/when "diagonals" is "[\w-]+"/g, 'by “Diagonal steps”'],
];

/** The puzzles write a cell as [row, column]. */
export function withXFirst(sentence: string): string {
  return sentence.replace(/\[(\d+), (\d+)\]/g, '(x $2, y $1)');
}

/** For a message about a file, whose own keys must keep their names. */
export function withKindNames(message: string): string {
  return message.replace(CALLS, (_, call: string) => `“${KIND_OF_CALL[call]}”`);
}

/** For a message about the board. */
export function inBoardWords(message: string): string {
  return GLOSSARY.reduce((text, [term, ours]) => text.replace(term, ours), withKindNames(message));
}

/** Why there is no plan. The library's advice on its limits is for callers. */
export function explainResult(board: Board, { reason, message }: Impossible | Stopped): string {
  if (board.brought) return inBoardWords(message);
  if (reason === 'max-states') return 'The search grew too large. A plan may still exist.';
  if (reason === 'time-limit')
    return 'No plan was found in the time. One may still exist: plan for longer.';
  return inBoardWords(message);
}

/** Why a board was refused, told by the part at fault. */
export function explainRefusal(
  board: Board,
  refusal: { path?: string; detail?: string; message: string },
): string {
  const { path = '', detail, message } = refusal;
  const [key, y, x] = path.replace('grid.', '').split(/[[\].]+/);
  const mustWait = uses(board, 'wait') && !board.wait;
  if (key === 'stay') return '“Stays on the goal” needs waiting. Tick “May stand still”.';
  if (uses(board, 'turnTicks') && board.turnTicks > 0 && board.diagonals !== 'never')
    return 'A mover that turns on the spot takes no diagonal steps. Set “Ticks a turn” to 0, or “Diagonal steps” to Never.';
  if (key === 'turnTicks' && mustWait) return 'Turning needs waiting. Tick “May stand still”.';
  if (key === 'links' && x === 'cost') {
    const { from, cost } = board.links[Number(y)];
    return `The teleporter at ${placeOf(from)} costs ${cost}, but a ${board.kind} counts whole ticks. Change the cost, or choose Path.`;
  }
  if (key === 'costs' && x) {
    const cost = valueAt(board, 'costs', { x: Number(x), y: Number(y) });
    const need =
      Number.isInteger(cost) && mustWait
        ? 'which needs waiting. Tick “May stand still”'
        : `but a ${board.kind} counts whole ticks. Change the cost`;
    return `The cell at x ${x}, y ${y} costs ${cost}, ${need}, or choose Path.`;
  }
  const hasEdgesOrJumps = key === 'barriers' || key === 'links' || key === 'size';
  if (moverSizeOf(board) > 1 && hasEdgesOrJumps)
    return 'A mover larger than one cell cannot be planned among ledges, thin walls or teleporters.';
  if (mustWait && hasEdgesOrJumps)
    return 'Ledges, thin walls and teleporters need waiting. Tick “May stand still”, or choose Path.';
  const words = inBoardWords(detail ?? message);
  const place = inBoardWords(`${key}${y ? `[${y}]` : ''}`).replace(/s\[(\d+)\]/, ' $1');
  const sentence = place ? `${place}: ${words}` : words;
  return sentence[0].toUpperCase() + sentence.slice(1);
}
