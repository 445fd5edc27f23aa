/** The boards that other tabs were left on, whether they are still open or not. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { kindOf } from '../../model/kinds.js';
import { timeOf } from '../../model/numbers.js';
import { forgetSessions, listSessions, loadSession } from '../../storage/session.js';
import { thisTab } from '../../storage/tab.js';
import { Button } from '../shared/controls.js';
import { useBench } from '../shared/hooks.js';

export function EarlierBoards(): JSX.Element | null {
  const bench = useBench();
  const [sessions, setSessions] = useState<Awaited<ReturnType<typeof listSessions>>>([]);
  const [doomed, setDoomed] = useState<string>();
  const list = async (): Promise<void> =>
    setSessions((await listSessions()).filter(({ key }) => key !== thisTab().id));
  useEffect(() => void list(), []);
  if (sessions.length === 0) return null;

  const open = async (id: string): Promise<void> => {
    const session = await loadSession(id);
    if (!session) return list();
    bench.page.set({ dialog: undefined });
    // With the steps that led to it, since its tab may have gone on from the board that is wanted.
    const { past, board } = session.history;
    bench.open(board, 'plan', past);
  };
  return (
    <section class="boards" aria-label="Your other boards">
      <h3>Your other boards</h3>
      <ul>
        {sessions.map(({ key, title, kind, width, height, savedAt }) => (
          <li key={key}>
            <button type="button" onClick={() => open(key)}>
              <b>{title}</b>{' '}
              <small>
                {kindOf({ kind }).label}, {width}×{height}, {timeOf(savedAt)}
              </small>
            </button>
            {key === doomed && (
              <Button label="Forget for good" onClick={() => forgetSessions([key]).then(list)} />
            )}
            <Button
              look="quiet"
              label={key === doomed ? 'Keep' : 'Forget…'}
              onClick={() => setDoomed(key === doomed ? undefined : key)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
