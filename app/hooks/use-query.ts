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

/**
 * Runs `work` once: after the next paint, or ahead of a click that comes sooner. That click may follow a link, and a
 * later change of the URL would cancel the navigation.
 */
function afterPaint(work: () => void): void {
  const waiting = new AbortController();
  function run(): void {
    if (waiting.signal.aborted) return;
    waiting.abort();
    work();
  }
  addEventListener('click', run, { capture: true, signal: waiting.signal });
  requestAnimationFrame(() => setTimeout(run));
}

/**
 * The query and `setQuery`, for a view that shows a change in the same frame. The URL follows after that frame, because
 * the browser's own work on a new URL would compete with drawing it.
 */
export function useEagerQuery(): [URLSearchParams, typeof setQuery] {
  const routed = useSearchParams().toString();
  // While the router is behind it can put an older query back in the URL, so a change builds on what is shown.
  const [ahead, setAhead] = useState<string>();
  const changes = useRef(0);
  const search = ahead ?? routed;

  function change(to: QueryChange, mode: Mode = 'replace'): void {
    const [next, count, { pathname }] = [changed(search, to), ++changes.current, location];
    setAhead(next);
    afterPaint(() => {
      if (location.pathname !== pathname) return;
      if (count !== changes.current) return write(history.state, next, mode);
      startTransition(() => {
        write(null, next, mode);
        setAhead(undefined);
      });
    });
  }
  return [useMemo(() => new URLSearchParams(search), [search]), change];
}
