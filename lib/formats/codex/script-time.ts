// Codex hands a command back before its wait is up only when it has ended. So where a script prints nothing but the
// output, the time that it took still tells.

import type { Action } from '../../model/event';
import { integer, name, type Fields } from '../common/fields';

/** Codex's default, least and greatest wait, in milliseconds. */
const WAITS = {
  command: { usual: 10_000, least: 250, most: 30_000 },
  typing: { usual: 250, least: 250, most: 30_000 },
  poll: { usual: 5000, least: 5000, most: 300_000 },
};

/** Codex gives a script's time to a tenth of a second. */
const ROUNDING = 0.05;

/** How many seconds a call waits, at the least, before it leaves its command running. */
export function waitOf(action: Action, args: Fields): number {
  const { usual, least, most } = WAITS[action.kind !== 'poll' ? 'command' : action.input ? 'typing' : 'poll'];
  const asked = 'yield_time_ms' in args ? (integer(name(args.yield_time_ms)?.replaceAll('_', '')) ?? least) : usual;
  return Math.min(Math.max(asked, least), most) / 1000;
}

/** The time of a script so far. */
export interface Clock {
  startedAt?: string;
  /** What each answer said, added up. The script also runs between answers. */
  waited: number;
  answers: number;
}

/** The most seconds that a script which was answered at `at` can have taken. */
export function longestTime({ startedAt, waited, answers }: Clock, at: string | undefined): number {
  if (answers === 1) return waited + ROUNDING;
  const between = (Date.parse(at ?? '') - Date.parse(startedAt ?? '')) / 1000;
  // A fork stamps the history that it copies with the time of copying.
  return between >= waited - answers * ROUNDING ? between + ROUNDING : Infinity;
}
