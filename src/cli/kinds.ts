/** What is particular to each kind of problem on the command line. */
import type { ScenarioRow } from '../formats/index.js';
import type { Kind, Problem } from '../index.js';
import { KIND_NAMES, type Planned, turnsOf } from '../model/kinds/index.js';
import { counted, describeCell } from '../model/text.js';
import type { ProblemFlags, ScenarioFlags } from './commands/flags.js';

type ProblemOf<K extends Kind> = Extract<Problem, { kind: K }>;
type PlanOf<K extends Kind> = Extract<Planned, { kind: K }>;

interface KindRecord<K extends Kind> {
  /** How a map and flags make such a problem; absent if it has no map. */
  readonly onMap?: {
    /** Each sets the problem's key of that name. */
    readonly flags: readonly (keyof ProblemFlags)[];
    readonly needs: readonly ('start' | 'goal' | 'pieces' | 'targets' | 'movers')[];
    /** The keys that `--scenario` sets. */
    readonly fromScenario?: (rows: readonly ScenarioRow[]) => Partial<ProblemOf<K>>;
  };
  /** Another figure, to follow the answer in brackets. */
  aside?(plan: PlanOf<K>, problem: ProblemOf<K>): string | undefined;
  /** What `convert` says of the problem, besides its grid. */
  facts(problem: ProblemOf<K>): string[];
}

function journey({ start, goal }: ProblemOf<'route' | 'path'>): string {
  const goals = [goal].flat();
  const end = goals.length === 1 ? describeCell(goals[0]) : counted(goals.length, 'goal');
  return `from ${describeCell(start)} to ${end}`;
}

function turning({ turnTicks }: ProblemOf<'route' | 'fleet'>): string[] {
  return turnTicks ? [`${counted(turnTicks, 'tick')} a turn`] : [];
}

function duration({ moves, ticks }: PlanOf<'peaceful' | 'formation'>): string | undefined {
  return moves > 0 ? `in ${counted(ticks, 'tick')}` : undefined;
}

const RECORDS: { readonly [K in Kind]: KindRecord<K> } = {
  route: {
    onMap: {
      flags: [
        'start',
        'goal',
        'diagonals',
        'barrier',
        'link',
        'startTime',
        'wait',
        'stay',
        'turnTicks',
        'facing',
      ],
      needs: ['start', 'goal'],
    },
    facts: (problem) => [
      journey(problem),
      ...(problem.wait === false ? ['no waiting'] : []),
      ...turning(problem),
    ],
  },
  peaceful: {
    aside: duration,
    facts: ({ rooks, width = rooks.length, height = rooks.length }) => [
      `${width} wide and ${height} high`,
      counted(rooks.length, 'rook'),
    ],
  },
  path: {
    onMap: {
      flags: [
        'start',
        'goal',
        'diagonals',
        'barrier',
        'link',
        'within',
        'closest',
        'size',
        'fewestTurns',
        'turnCost',
        'facing',
      ],
      needs: ['start', 'goal'],
    },
    aside: ({ waypoints }, { fewestTurns }) =>
      fewestTurns ? `with ${counted(turnsOf(waypoints), 'turn')}` : undefined,
    facts: (problem) => [
      journey(problem),
      ...((problem.size ?? 1) > 1 ? [`a mover of size ${problem.size}`] : []),
      ...(problem.fewestTurns ? ['fewest turns'] : []),
      ...(problem.turnCost ? [`a cost of ${problem.turnCost} a turn`] : []),
    ],
  },
  formation: {
    onMap: {
      flags: ['piece', 'target', 'minimize'],
      needs: ['pieces', 'targets'],
      fromScenario: (rows) => ({
        pieces: rows.map(({ start }) => start),
        targets: rows.map(({ goal }) => goal),
      }),
    },
    aside: (plan, { minimize }) =>
      minimize === 'ticks' && plan.moves > 0
        ? `with ${counted(plan.moves, 'move')}`
        : duration(plan),
    facts: ({ pieces, targets }) => [
      counted(pieces.length, 'piece'),
      counted(targets.length, 'target'),
    ],
  },
  fleet: {
    onMap: {
      flags: [
        'mover',
        'diagonals',
        'barrier',
        'link',
        'minimize',
        'turnTicks',
        'facing',
        'pace',
        'following',
      ],
      needs: ['movers'],
      fromScenario: (rows) => ({ movers: rows.map(({ start, goal }) => ({ start, goal })) }),
    },
    aside: ({ sumOfCosts, ticks }, { minimize }) =>
      minimize === 'ticks'
        ? `with a sum of costs of ${sumOfCosts}`
        : `in ${counted(ticks, 'tick')}`,
    facts: (problem) => [
      counted(problem.movers.length, 'mover'),
      ...turning(problem),
      ...(problem.following === false ? ['no following'] : []),
    ],
  },
};

export const MAP_KINDS = KIND_NAMES.filter((kind) => RECORDS[kind].onMap);

/** Give its methods only a problem and a plan of that kind. */
export function recordOf(kind: Kind): KindRecord<Kind> {
  return RECORDS[kind];
}

/** The flags that set a part of such a problem. */
export function flagsOf(
  kind: Kind | 'grid' | 'min-time',
): readonly (keyof (ProblemFlags & ScenarioFlags))[] {
  const onMap = kind === 'grid' || kind === 'min-time' ? undefined : RECORDS[kind].onMap;
  if (!onMap) return [];
  return onMap.fromScenario ? [...onMap.flags, 'scenario', 'rows'] : onMap.flags;
}

export const PROBLEM_FLAGS = [...new Set(MAP_KINDS.flatMap(flagsOf))];
