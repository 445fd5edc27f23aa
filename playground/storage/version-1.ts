/** Reads what earlier releases kept in the browser's session and local storage. */
import { inflateSync } from 'fflate';
import type { Kind } from 'gridmoves';
import type { Step } from '../lessons/referee.js';
import type { Board } from '../model/board.js';
import { fingerprintOf } from '../model/problem.js';
import { type PackedHistory, unpackHistory } from './history.js';
import { fromBase64Url } from './link.js';
import type { Session, Viewpoint } from './session.js';
import { readTabStorage, writeTabStorage } from './tab.js';

const SESSION_KEY = 'gridmoves-session-1';
const CODE_PREFIX = 'gridmoves-code-1:';

/** `steps` is a lone attempt, at the board in hand. */
type Stored = Omit<Session, 'history'> & Viewpoint & PackedHistory & { steps?: readonly Step[] };

export function oldSession(): (Session & Viewpoint) | undefined {
  const stored = readTabStorage<Stored>(SESSION_KEY);
  if (!stored) return undefined;
  try {
    const { past, board, future } = unpackHistory({ ...stored, parts: stored.parts.map(inflated) });
    const { steps = [], attempts } = stored;
    return {
      ...stored,
      history: { past: past.map(updated), board: updated(board), future: future.map(updated) },
      attempts: steps.length > 0 ? { [fingerprintOf(board)]: { steps, undone: [] } } : attempts,
    };
  } catch {
    return undefined;
  }
}

/** Once it is safe in lasting storage. */
export function dropOldSession(): void {
  writeTabStorage(SESSION_KEY);
}

/** A draft by its puzzle and language, or the choice of language. */
export function oldDraft(key: string): string | undefined {
  try {
    return localStorage.getItem(CODE_PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

function inflated(part: unknown): unknown {
  const { bytes, doubles } = part as { bytes?: string; doubles?: string };
  if (bytes) return inflateSync(fromBase64Url(bytes));
  return doubles ? new Float64Array(inflateSync(fromBase64Url(doubles)).slice().buffer) : part;
}

function updated(board: Board): Board {
  const pastKinds: Kind[] = ['route'];
  if (board.pieces.length > 0) pastKinds.push(board.targets.length > 0 ? 'formation' : 'peaceful');
  if (board.movers.length > 0) pastKinds.push('fleet');
  const hasNewRules =
    board.kind === 'fleet' && (board.links.length > 0 || board.costs?.some((cost) => cost !== 1));
  const note = hasNewRules
    ? 'This board has costs or teleporters from another kind, and fleets now follow them too.'
    : board.note;
  return { ...board, pastKinds, note };
}
