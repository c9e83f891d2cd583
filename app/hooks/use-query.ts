import { useSearchParams } from 'next/navigation';
import { startTransition, useMemo, useOptimistic } from 'react';

export type QueryChange = Record<string, string | undefined>;

function changed(search: string, change: QueryChange): string {
  const query = new URLSearchParams(search);
  for (const [name, value] of Object.entries(change)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query.size ? `?${query}` : '';
}

type Mode = 'push' | 'replace';

/** The router follows every change of the URL but one that comes with its own `state`. */
function write(state: unknown, change: QueryChange, mode: Mode): void {
  const url = location.pathname + changed(location.search, change) + location.hash;
  if (mode === 'push') history.pushState(state, '', url);
  else history.replaceState(state, '', url);
}

/** Changes the view state in the URL. An empty value removes its name. `push` makes it a step that Back undoes. */
export function setQuery(change: QueryChange, mode: Mode = 'replace'): void {
  write(null, change, mode);
}

/**
 * Notes a place in the URL, for a reload or a link, without telling the router. Telling it would render the screen
 * again and cancel a navigation that has just begun.
 */
export function notePlace(change: QueryChange, mode: Mode = 'replace'): void {
  write(history.state, change, mode);
}

export function href(route: string, query: QueryChange): string {
  return route + changed('', query);
}

export const useQuery = useSearchParams;

const painted = (): Promise<void> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** The query and `setQuery`, for a view that shows a change in the same frame. The router is told after that frame. */
export function useEagerQuery(): [URLSearchParams, typeof setQuery] {
  const [search, show] = useOptimistic(useSearchParams().toString());
  const query = useMemo(() => new URLSearchParams(search), [search]);
  return [
    query,
    (change, mode) =>
      startTransition(async () => {
        notePlace(change, mode);
        show(location.search.slice(1));
        await painted();
        setQuery({});
      }),
  ];
}
