import type { FireRow } from '../model/summary';
import type { Listing } from './storage/library';

export const isRecall = ({ mechanism, reason }: Pick<FireRow, 'mechanism' | 'reason'>): boolean =>
  mechanism === 'gate' && reason === 'memory';

/** What the gate's memory changes in one listing. It is a small part of that listing. */
export interface RecallRows extends Pick<Listing, 'asked'> {
  id: string;
  /** The `editionOf` the listing that it was made for. */
  edition: string;
  rows: FireRow[];
  recalled: string;
}

export function editionOf({ stamp, asked, recalled, summary: { info, counts } }: Listing): string {
  return [stamp, asked?.answers, recalled, info.tip, counts.events, Boolean(info.hiddenTests)].join(' ');
}

/** A copy, with these in place of the memory's earlier rows. */
export function withRecallRows(listing: Listing, { rows, recalled, asked }: RecallRows): Listing {
  const { summary } = listing;
  const fires = listing.fires.filter((row) => !isRecall(row)).concat(rows);
  const gate = summary.fires.gate + fires.length - listing.fires.length;
  fires.sort((a, b) => a.index - b.index);
  return { ...listing, summary: { ...summary, fires: { ...summary.fires, gate } }, fires, recalled, asked };
}
