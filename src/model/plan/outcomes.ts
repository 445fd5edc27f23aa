import type {
  Impossible,
  ImpossibleReason,
  Kind,
  Stopped,
  StoppedReason,
} from '../result-types.js';
import { counted } from '../text.js';

export function impossible<K extends Kind>(
  kind: K,
  reason: ImpossibleReason,
  message: string,
): Impossible<K> {
  return { kind, status: 'impossible', reason, message };
}

export function stopped<K extends Kind>(
  kind: K,
  reason: StoppedReason,
  message: string,
): Stopped<K> {
  return { kind, status: 'stopped', reason, message };
}

export function outOfStates<K extends Kind>(kind: K, maxStates: number): Stopped<K> {
  const limit = counted(maxStates, 'state');
  return stopped(
    kind,
    'max-states',
    `The search reached its limit of ${limit}. A plan may still exist: raise maxStates to search further.`,
  );
}

export function goalsAreWalls<K extends Kind>(kind: K, goalCount: number): Impossible<K> {
  return impossible(kind, 'walled-off', `${goalCount === 1 ? 'The' : 'Every'} goal is a wall.`);
}
