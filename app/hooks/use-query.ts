import { useSearchParams } from 'next/navigation';
import { startTransition, useMemo, useRef, useState } from 'react';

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
function write(state: unknown, search: string, mode: Mode): void {
  const url = location.pathname + search + location.hash;
  if (mode === 'push') history.pushState(state, '', url);
  else history.replaceState(state, '', url);
}

/** Changes the view state in the URL. An empty value removes its name. `push` makes it a step that Back undoes. */
export function setQuery(change: QueryChange, mode: Mode = 'replace'): void {
  write(null, changed(location.search, change), mode);
}

/**
 * Notes a place in the URL, for a reload or a link, without telling the router. Telling it would render the screen
 * again and cancel a navigation that has just begun.
 */
export function notePlace(change: QueryChange): void {
  write(history.state, changed(location.search, change), 'replace');
}

export function href(route: string, query: QueryChange): string {
  return route + changed('', query);
}

export const useQuery = useSearchParams;

const afterPaint = (work: () => void): void => void requestAnimationFrame(() => setTimeout(work));

/** The query and `setQuery`, for a view that shows a change in the same frame. The router is told after that frame. */
export function useEagerQuery(): [URLSearchParams, typeof setQuery] {
  const routed = useSearchParams().toString();
  // While the router is behind it can put an older query back in the URL, so a change builds on what is shown.
  const [ahead, setAhead] = useState<string>();
  const changes = useRef(0);
  const search = ahead ?? routed;

  function change(to: QueryChange, mode: Mode = 'replace'): void {
    const [next, count, { pathname }] = [changed(search, to), ++changes.current, location];
    write(history.state, next, mode);
    setAhead(next);
    afterPaint(() => {
      if (count !== changes.current || location.pathname !== pathname) return;
      startTransition(() => {
        write(null, next, 'replace');
        setAhead(undefined);
      });
    });
  }
  return [useMemo(() => new URLSearchParams(search), [search]), change];
}
