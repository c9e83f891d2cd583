import { groupBy } from '../model/lists';
import type { Correction } from '../model/records';

/** The log's entries for each call, by its moment and oldest first. */
export function correctionsByCall(log: readonly Correction[]): Map<string, Correction[]> {
  const inOrder = log.toSorted((a, b) => (`${a.at} ${a.id}` < `${b.at} ${b.id}` ? -1 : 1));
  return groupBy(inOrder, ({ moment }) => moment);
}
