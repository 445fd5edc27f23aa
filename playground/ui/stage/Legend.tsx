/** What the marks on this board mean. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { KINDS } from '../../../src/model/kinds/index.js';
import { hasCrowd } from '../../canvas/trails.js';
import { type Board, edgesOf, type Part } from '../../model/board.js';
import { anglesOf, uses } from '../../model/kinds.js';
import type { Mode } from '../../model/modes.js';
import { runningBoardOf } from '../../running/ground.js';
import { useBench, useStore } from '../shared/hooks.js';
import { Icon, type IconName } from '../shared/Icon.js';

type Entry = readonly [icon: IconName, label: string];

function entriesOf(board: Board, mode: Mode, isFollowing: boolean): Entry[] {
  const has = (part: Part): boolean => {
    const value = uses(board, part) && board[part];
    return Array.isArray(value) ? value.length > 0 : Boolean(value);
  };
  const { thinWalls, ledges } = edgesOf(board.barriers);
  const isRooks = KINDS[board.kind].mover === 'rook';
  // Of a crowd's plans and goals, only those of the mover that is followed are drawn.
  const isSparse = isFollowing || !hasCrowd(board);
  const entries: [isShown: boolean, ...Entry][] = [
    [
      has('start'),
      anglesOf(board) ? 'facing' : 'start',
      uses(board, 'startTime') ? 'Mover, with the tick' : 'Mover',
    ],
    [has('pieces'), isRooks ? 'rook' : 'piece', isRooks ? 'Rook' : 'Piece'],
    [has('movers'), anglesOf(board) ? 'facing' : 'piece', mode === 'run' ? 'Robot' : 'Mover'],
    [mode === 'run' && has('stations'), 'loaded', 'Carrying a pick'],
    [mode !== 'run' && (has('movers') ? isFollowing : isSparse), 'origin', 'Where it began'],
    [has('goals'), 'goal', 'Goal'],
    [has('targets'), 'target', 'Target'],
    [has('movers') && isSparse, 'frame', 'Its goal'],
    [has('stations'), 'station', mode === 'run' ? 'Station, with its queue' : 'Station'],
    [mode === 'run', 'held', 'Held'],
    [(mode === 'plan' || mode === 'code') && (isSparse || has('pieces')), 'trail', 'Plan'],
    [isRooks, 'conflict', 'Shared row or column'],
    [has('walls'), 'wall', 'Wall'],
    [has('opensAt'), 'closed', 'Not open yet'],
    [has('costs'), 'cost', 'Cost to enter'],
    [has('closures'), 'door', 'Door'],
    [has('obstacles'), 'patrol', 'Patrol'],
    [has('obstacles'), 'beat', 'Its beat'],
    [has('barriers') && thinWalls.length > 0, 'thinWall', 'Thin wall'],
    [has('barriers') && ledges.length > 0, 'ledge', 'Ledge, one way'],
    [has('links'), 'teleporter', 'Teleporter'],
  ];
  return entries.filter(([isShown]) => isShown).map(([, ...entry]) => entry);
}

export function Legend(): JSX.Element {
  const { editor, page } = useBench();
  const { board } = useStore(editor);
  const { mode, followed } = useStore(page);
  const entries = useMemo(
    () => entriesOf(mode === 'run' ? runningBoardOf(board) : board, mode, followed !== undefined),
    [board, mode, followed],
  );
  return (
    <ul class="legend" aria-label="Legend" data-crowd={hasCrowd(board)}>
      {entries.map(([icon, label]) => (
        <li key={icon}>
          <Icon name={icon} />
          {label}
        </li>
      ))}
    </ul>
  );
}
