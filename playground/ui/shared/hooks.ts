import { createContext } from 'preact';
import {
  useContext,
  useEffect,
  useLayoutEffect,
  useMemo,
  useReducer,
  useState,
} from 'preact/hooks';
import type { Attempt } from '../../lessons/attempt.js';
import type { Store } from '../../state/store.js';
import type { Workbench } from '../../state/workbench.js';

export const BenchContext = createContext<Workbench | undefined>(undefined);

export function useBench(): Workbench {
  return useContext(BenchContext) as Workbench;
}

/** A store's state. The component is drawn again when it changes. */
export function useStore<State extends object>(store: Store<State>): Readonly<State> {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const { state } = store;
  useLayoutEffect(() => {
    if (store.state !== state) redraw(undefined);
    return store.subscribe(() => redraw(undefined));
  }, [store]);
  return state;
}

/** True once `condition` has held for a while, so that brief states do not flash up. */
export function useLasting(condition: boolean, milliseconds: number): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    setHasLasted(false);
    if (!condition) return;
    const timer = setTimeout(() => setHasLasted(true), milliseconds);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && hasLasted;
}

export function useAttempt(): Attempt {
  const { attempt } = useBench();
  useStore(attempt);
  useStore(attempt.outlook);
  useStore(attempt.benchmark);
  useStore(attempt.planner);
  return attempt;
}

/** Whether the page is one column, as the style sheets have it. */
export function useIsNarrow(): boolean {
  const query = useMemo(() => matchMedia('(max-width: 859px), (max-height: 519px)'), []);
  const [isNarrow, setIsNarrow] = useState(query.matches);
  useEffect(() => {
    const update = (): void => setIsNarrow(query.matches);
    query.addEventListener('change', update);
    return () => query.removeEventListener('change', update);
  }, [query]);
  return isNarrow;
}
