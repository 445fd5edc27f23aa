export { formatLeagueOutput } from './league-output.js';
export { type LeagueOptions, leagueSetup } from './league.js';
export {
  createSimulation,
  type Recorded,
  type Simulation,
  type SimulationOptions,
  type Snapshot,
  type Tick,
} from './simulation.js';
export { randomStarts } from './starts.js';
export { formatStatistics, type Shares, type Spread, type Statistics } from './statistics.js';
export type { Work } from './work/index.js';
