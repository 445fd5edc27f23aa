/** A League of Robot Runners instance as a simulation. */
import type { FleetSpec } from '../fleet/index.js';
import { cellAt } from '../model/grid/data.js';
import { wrapGrid } from '../model/grid/grid.js';
import { type Deal, type LeagueInstance, readInstance } from '../model/league.js';
import { readFields, readTick } from '../model/read/values.js';
import type { SimulationOptions } from './simulation.js';

export interface LeagueOptions {
  /** The first so many of the team. */
  movers?: number;
  /** 0 is the plain model: no turning, steps of one tick, no delays, and a task at a time, round robin. */
  turnTicks?: number;
  /** In place of the instance's own way of dealing tasks. */
  deal?: Deal;
}

/** The two arguments of `createSimulation` that follow an instance's rules. */
export function leagueSetup(
  instance: LeagueInstance,
  options: LeagueOptions = {},
): { spec: FleetSpec; options: SimulationOptions } {
  const fields = readFields(options, 'options', ['movers', 'turnTicks', 'deal']);
  const { grid, starts, tasks, actionTicks, delays, ...own } = readInstance(
    instance,
    fields.movers,
  );
  const turnTicks = readTick(fields.turnTicks ?? actionTicks, 'options.turnTicks');
  const isPlain = turnTicks === 0;
  const deal = options.deal ?? (isPlain ? 'roundrobin' : own.deal);
  const isOwnDeal = deal === own.deal && (!isPlain || options.deal !== undefined);
  const pace = isPlain ? 1 : actionTicks;
  const movers = Array.from(starts, (cell) => ({ start: cellAt(cell, grid.size.width), pace }));
  return {
    spec: { grid: wrapGrid(grid), turnTicks, movers },
    options: {
      work: { kind: 'tasks', tasks, deal, reveal: isOwnDeal ? own.reveal : 1 },
      ...(delays && !isPlain && { delays }),
    },
  };
}
