import { isFailure, type Check } from '@/lib/model/check';
import type { Fire } from '@/lib/model/fire';
import type { OpenTranscript, OutlineItem } from '@/lib/workspace/api';

/** One step of the conversation. A call and its result are one row. */
export interface Row extends OutlineItem {
  index: number;
  /** The last event that it shows, which is where the ledger stands. */
  through: number;
  fires: Fire[];
  checks: Check[];
  edited: boolean;
}

export interface Layout {
  rows: Row[];
  /** By event position. */
  rowOfEvent: number[];
  rowOfMoment: Map<string, number>;
  /** Rows that are worth jumping to, in order. */
  fireRows: number[];
  failureRows: number[];
}

export function layOut({ outline, result }: Pick<OpenTranscript, 'outline' | 'result'>): Layout {
  const rows: Row[] = [];
  const rowOfEvent: number[] = [];
  const rowOfMoment = new Map<string, number>();
  outline.forEach((item, index) => {
    const joined = item.type === 'result' && item.pair !== undefined ? rowOfEvent[item.pair] : undefined;
    if (joined === undefined)
      rows.push({ ...item, index, through: item.pair ?? index, fires: [], checks: [], edited: false });
    rowOfEvent.push(joined ?? rows.length - 1);
    rowOfMoment.set(item.moment, joined ?? rows.length - 1);
  });
  // A delegated call's result comes after all of its subagent's rows, and the ledger must not run ahead of those.
  rows.forEach((row, at) => {
    const next = rows[at + 1];
    if (next && next.agent !== row.agent && next.index < row.through) row.through = row.index;
  });

  const rowAt = (moment: string): Row | undefined => rows[rowOfMoment.get(moment) ?? -1];
  for (const fire of result.fires) (rowAt(fire.moment) ?? rows[rowOfEvent[fire.index] ?? -1])?.fires.push(fire);
  for (const check of result.checks) rowAt(check.moment)?.checks.push(check);
  for (const edit of result.edits) {
    const row = rowAt(edit.moment);
    if (row) row.edited = true;
  }
  const where = (wanted: (row: Row) => boolean): number[] => rows.flatMap((row, at) => (wanted(row) ? at : []));
  const fireRows = where((row) => row.fires.length > 0);
  return { rows, rowOfEvent, rowOfMoment, fireRows, failureRows: where((row) => row.checks.some(isFailure)) };
}

/** The unread check that a link names, else the first fire of the default queue, else the first of any kind. */
export function openingRow({ rows, fireRows }: Layout, unreadKey: string | null): number {
  const unread = rows.findIndex((row) =>
    row.checks.some(({ key, outcome }) => key === unreadKey && outcome === 'unknown'),
  );
  if (unread >= 0) return unread;
  return fireRows.find((at) => rows[at]!.fires.some((fire) => fire.queued)) ?? fireRows[0] ?? 0;
}

/** The nearest of `stops` after or before the cursor, going round at the ends. */
export function nearest(stops: readonly number[], cursor: number, direction: 1 | -1): number | undefined {
  return direction > 0
    ? (stops.find((at) => at > cursor) ?? stops[0])
    : (stops.findLast((at) => at < cursor) ?? stops.at(-1));
}
