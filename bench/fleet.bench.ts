/** Fleets. Each part runs in a process of its own, so that its peak memory is its own. */
import { spawnSync } from 'node:child_process';
import { LEAGUE_PARTS, LONG_LEAGUE_PARTS } from './fleet/league.js';
import { benchOptimal } from './fleet/optimal.js';
import { benchCost, benchFirstPlan, benchPeers } from './fleet/plans.js';
import {
  benchEndurance,
  benchFrames,
  benchRunningLarge,
  benchThroughput,
} from './fleet/running.js';
import { benchDoor, benchLarge, benchLargest, benchTimeLimit } from './fleet/sizes.js';
import { benchTurning } from './fleet/turning.js';

const PARTS: Record<string, () => void> = {
  peers: benchPeers,
  first: benchFirstPlan,
  cost: benchCost,
  limit: benchTimeLimit,
  optimal: benchOptimal,
  large: benchLarge,
  largest: benchLargest,
  door: benchDoor,
  turning: benchTurning,
  throughput: benchThroughput,
  frames: benchFrames,
  'running-large': benchRunningLarge,
  endurance: benchEndurance,
  ...LEAGUE_PARTS,
};

const [script, part] = process.argv.slice(1);
if (part !== undefined) PARTS[part]();
else {
  const usual = Object.keys(PARTS).filter(
    (name) => name !== 'peers' && !LONG_LEAGUE_PARTS.includes(name),
  );
  for (const name of process.env.GRIDMOVES_PARTS?.split(',') ?? usual) {
    const command = [...process.execArgv, script, name];
    if (spawnSync(process.execPath, command, { stdio: 'inherit' }).status !== 0)
      process.exitCode = 1;
  }
}
