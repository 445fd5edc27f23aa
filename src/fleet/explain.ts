import { cellAt } from '../model/grid/data.js';
import type { CheckedFleet, ImpossibleFleet } from '../model/kinds/fleet.js';
import { impossible } from '../model/plan/outcomes.js';
import { counted, describeCell, quote } from '../model/text.js';
import type { Obstruction } from './survey.js';

const MOST_NAMED = 5;

/** The result for a fleet with no plan, in words that name the movers. */
export function explain(fleet: CheckedFleet, { reason, movers }: Obstruction): ImpossibleFleet {
  const sorted = movers.toSorted((a, b) => a - b);
  const [first, ...others] = sorted;
  const who = namesOf(fleet, [first]);
  const [start, goal] = [fleet.starts, fleet.goals].map((cells) =>
    describeCell(cellAt(cells[first], fleet.grid.size.width)),
  );
  const causes: Record<Obstruction['reason'], string> = {
    'start-blocked': `The start of ${who}, ${start}, is not free at tick 0.`,
    'walled-off': fleet.grid.terrain.walls[fleet.goals[first]]
      ? `The goal of ${who}, ${goal}, is a wall.`
      : `No way leads ${who} from ${start} to its goal at ${goal}.`,
    'goal-never-free': `The goal of ${who}, ${goal}, is never free for good, so it cannot stay there.`,
    'cut-off': `Doors or obstacles cut ${who} off from its goal at ${goal}, even with no other mover.`,
    deadlock: `There is no way for ${namesOf(fleet, sorted)} to get past each other to their goals.`,
  };
  if (reason === 'deadlock' && others.length === 0)
    return explain(fleet, { reason: 'cut-off', movers });
  const more =
    reason === 'deadlock' || others.length === 0
      ? ''
      : ` The same goes for ${namesOf(fleet, others)}.`;
  return { ...impossible('fleet', reason, causes[reason] + more), movers: sorted };
}

function namesOf({ names }: CheckedFleet, movers: readonly number[]): string {
  const words = movers.slice(0, MOST_NAMED).map((mover) => {
    const name = names[mover];
    return name === undefined ? `mover ${mover}` : `mover ${mover} (${quote(name)})`;
  });
  if (movers.length > MOST_NAMED) words.push(counted(movers.length - MOST_NAMED, 'other'));
  const last = words.pop() as string;
  return words.length === 0 ? last : `${words.join(', ')} and ${last}`;
}
