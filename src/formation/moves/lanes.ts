/**
 * The solver gathers its flow into a few trunks, which pieces could pass only in single file. Here
 * each unit's path is redrawn with one corner wherever walls allow, so that it keeps to the row or
 * column of its own ends. A path keeps its ends and its length, so the flow stays optimal.
 */
import { EAST, firstDirection, WEST } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import type { Flow } from './flow.js';
import type { Network } from './network.js';
import { paced } from '../progress.js';

/** Shorter stretches that walls keep from being redrawn are left as they are. */
const SHORTEST_SPLIT = 32;
const SIDEWAYS = (1 << EAST) | (1 << WEST);

/** Uses up `flow.amounts`. `starts` are in order of falling potential. */
export function spreadOut(starts: Int32Array, flow: Flow, network: Network, budget: Budget): Flow {
  const { offsets, edgeOffsets } = network;
  const amounts = new Int32Array(flow.amounts.length);
  const path = new Int32Array(network.cells);
  const onPiece = paced(budget, 'Choosing lanes', starts.length);
  for (const start of starts) {
    const length = takePath(start, flow, network, path);
    straighten(start, path, 0, length, network);
    for (let i = 0, cell = start; i < length; cell += offsets[path[i++]])
      amounts[2 * cell + edgeOffsets[path[i]]]++;
    onPiece(length);
  }
  return { potentials: flow.potentials, amounts };
}

/** Redraws the steps from `from` up to `to`, as a whole or else in halves. Returns their last cell. */
function straighten(
  start: number,
  path: Int32Array,
  from: number,
  to: number,
  network: Network,
): number {
  const { offsets } = network;
  let end = start;
  let headings = 0;
  let uprightSteps = 0;
  for (let i = from; i < to; i++) {
    end += offsets[path[i]];
    headings |= 1 << path[i];
    uprightSteps += (path[i] >> 1) & 1;
  }
  const sidewaysSteps = to - from - uprightSteps;
  if (uprightSteps === 0 || sidewaysSteps === 0) return end;

  const draw = (first: number, steps: number, second: number): boolean => {
    const corner = start + steps * offsets[first];
    const fits =
      isClear(start, first, steps, network) && isClear(corner, second, to - from - steps, network);
    if (fits) path.fill(first, from, from + steps).fill(second, from + steps, to);
    return fits;
  };
  const doublesBack = (headings & (headings >> 4)) !== 0;
  const sideways = firstDirection(headings & SIDEWAYS);
  const upright = firstDirection(headings & ~SIDEWAYS);
  const isDrawn =
    !doublesBack &&
    (draw(sideways, sidewaysSteps, upright) || draw(upright, uprightSteps, sideways));
  if (isDrawn || to - from < SHORTEST_SPLIT) return end;
  const middle = (from + to) >> 1;
  return straighten(straighten(start, path, from, middle, network), path, middle, to, network);
}

function isClear(
  start: number,
  heading: number,
  steps: number,
  { exits, offsets }: Network,
): boolean {
  for (let i = 0, cell = start; i < steps; i++, cell += offsets[heading])
    if (!(exits[cell] & (1 << heading))) return false;
  return true;
}

/** Moves one unit out of the flow into `directions`, going straight where it can. Returns their number. */
function takePath(
  start: number,
  { potentials, amounts }: Flow,
  { exits, offsets, edgeOffsets }: Network,
  directions: Int32Array,
): number {
  let length = 0;
  for (let cell = start, open = exits[cell]; open !== 0;) {
    const heading = firstDirection(open);
    const [stride, edgeOffset, before] = [offsets[heading], edgeOffsets[heading], length];
    while (
      exits[cell] & (1 << heading) &&
      amounts[2 * cell + edgeOffset] > 0 &&
      potentials[cell + stride] > potentials[cell]
    ) {
      amounts[2 * cell + edgeOffset]--;
      directions[length++] = heading;
      cell += stride;
    }
    open = (length > before ? exits[cell] : open) & ~(1 << heading);
  }
  return length;
}
