import type { LogName, Logs } from '../model/logs';
import { showCatalogue } from './catalogue';
import { emptyLogs, useWorkspace } from './state';

// The logs as the screens see them.

export type Entry = { id: string };

export const LOG_NAMES = Object.keys(emptyLogs()) as LogName[];

const known = Object.fromEntries(LOG_NAMES.map((log) => [log, new Set<string>()])) as Record<LogName, Set<string>>;

function change(log: LogName, next: (entries: Entry[]) => Entry[]): void {
  useWorkspace.setState(({ logs }) => ({ logs: { ...logs, [log]: next(logs[log]) } as Logs }));
  if (log === 'examples') showCatalogue();
}

export function isShown(log: LogName, { id }: Entry): boolean {
  return known[log].has(id);
}

export const shownIds = (log: LogName): Set<string> => new Set(known[log]);

/** Shows those of the entries that are new. */
export function showEntries(log: LogName, entries: readonly Entry[]): void {
  const fresh = entries.filter(({ id }) => !known[log].has(id) && known[log].add(id));
  if (fresh.length) change(log, (shown) => shown.concat(fresh));
}

export function hideEntries(log: LogName, ids: readonly string[]): void {
  for (const id of ids) known[log].delete(id);
  change(log, (shown) => shown.filter(({ id }) => known[log].has(id)));
}
