import { ABOUT } from '@/lib/mechanisms/about';
import { MECHANISM_IDS } from '@/lib/model/words';
import type { TranscriptRow } from './rows';

/** Each is a name in the URL, and a field of a transcript's `info`. */
export const FACETS = ['project', 'agent', 'model'] as const;

/** The values of `has` in the URL. */
export const CONDITIONS = new Map<string, { label: string; holds(row: TranscriptRow): boolean }>([
  ['unlabelled', { label: 'With fires to label', holds: (row) => row.labelled < row.toLabel }],
  ['labels', { label: 'With labelled fires', holds: (row) => row.labelled > 0 }],
  ...MECHANISM_IDS.map(
    (id) => [id, { label: `${ABOUT[id].name} fired`, holds: (row: TranscriptRow) => row.fires[id] > 0 }] as const,
  ),
  ['failed-check', { label: 'A check failed', holds: (row) => row.outcomes.failed > 0 }],
  ['unknown-check', { label: 'A check is unknown', holds: (row) => row.outcomes.unknown > 0 }],
  ['tests-passed', { label: 'Hidden tests passed', holds: (row) => row.info.hiddenTests?.passed === true }],
  ['tests-failed', { label: 'Hidden tests failed', holds: (row) => row.info.hiddenTests?.passed === false }],
  ['problems', { label: 'Not all of it was read', holds: (row) => row.info.problems.length > 0 }],
  ['examples', { label: 'Bundled examples', holds: (row) => Boolean(row.info.example) }],
]);

export const FILTER_NAMES = ['q', 'inside', 'has', ...FACETS] as const;
export type Filter = Partial<Record<(typeof FILTER_NAMES)[number], string>>;

/** `foundInside` holds the transcripts whose events have the text. */
export function matcher(filter: Filter, foundInside?: ReadonlySet<string>): (row: TranscriptRow) => boolean {
  const words = (filter.q ?? '').toLowerCase().split(/\s+/).filter(Boolean);
  const condition = CONDITIONS.get(filter.has ?? '');
  const facets = FACETS.filter((facet) => filter[facet]);
  return (row) => {
    for (const facet of facets) if (row.info[facet] !== filter[facet]) return false;
    if (condition && !condition.holds(row)) return false;
    for (const word of words) if (!row.keys.text.includes(word)) return foundInside?.has(row.info.id) ?? false;
    return true;
  };
}
