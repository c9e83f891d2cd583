import { ledgerReader } from '@/lib/mechanisms/hand-back/ledger-reader';
import type { LedgerView } from '@/lib/model/check';
import { hashToUnit } from '@/lib/model/hash';
import { itemReader } from '@/lib/model/packed-list';
import type { Outline, Row } from '@/lib/workspace/outline';

/** Reads an outline, unpacking only the parts that are asked for. */
export interface Layout extends Pick<Outline, 'marks' | 'rowOfEvent' | 'firstUnread'> {
  count: number;
  rowAt(at: number): Row | undefined;
  rowOfMoment(moment: string): number | undefined;
  /** Gives the turn's ledger just after an event. */
  ledgerOf(turn: number): (index: number) => LedgerView;
}

export function layOut({ rows, momentKeys, findings, findingTurns, ...plain }: Outline): Layout {
  const findingAt = itemReader(findings);
  return {
    ...plain,
    count: rows.length,
    rowAt: itemReader(rows),
    rowOfMoment: (moment) => plain.rowOfEvent[momentKeys.lastIndexOf(hashToUnit(moment))],
    ledgerOf(turn) {
      const places: number[] = [];
      for (let at = findingTurns.indexOf(turn); at >= 0; at = findingTurns.indexOf(turn, at + 1)) places.push(at);
      return ledgerReader(places.length, (at) => findingAt(places[at]!)!);
    },
  };
}

/** The last event that a row shows, which is where the ledger stands. */
export function lastEventOf({ rowAt }: Layout, at: number): number {
  const { index, pair = index, agent } = rowAt(at)!;
  const next = rowAt(at + 1);
  // A delegated call's result comes after all of its subagent's rows, and the ledger must not run ahead of those.
  return next && next.agent !== agent && next.index < pair ? index : pair;
}

/** The unread check that a link names, else the first fire of the default queue, else the first of any kind. */
export function openingRow({ marks, firstUnread }: Layout, unreadKey: string | null): number {
  const queued = Object.values(marks.queued).flatMap((rows) => rows.slice(0, 1));
  const unread = unreadKey === null ? undefined : firstUnread.get(unreadKey);
  return unread ?? (queued.length > 0 ? Math.min(...queued) : (marks.fires[0] ?? 0));
}

/** The nearest of `stops` after or before the cursor, going round at the ends. */
export function nearest(stops: readonly number[], cursor: number, direction: 1 | -1): number | undefined {
  return direction > 0
    ? (stops.find((at) => at > cursor) ?? stops[0])
    : (stops.findLast((at) => at < cursor) ?? stops.at(-1));
}
