import { useEffect, useState } from 'react';
import type { StoreApi } from 'zustand';

/**
 * A store's state, for a small component that shows progress. A store's own hook renders at once, which makes React
 * start over on a change of screen. Several times a second, that holds a slow screen back until React's limit of 5 s.
 */
export function useProgress<State>(store: StoreApi<State>): State {
  const [state, setState] = useState(store.getState);
  useEffect(() => {
    const follow = (): void => setState(store.getState());
    follow();
    return store.subscribe(follow);
  }, [store]);
  return state;
}
