export const COUNTS = [
  'failures',
  'diagnosed',
  /** Checks run after a turn's first change to code, whose first and last outcomes are both known. */
  'tried',
  'passedFirst',
  'passedInEnd',
  'blindRetries',
  'blindRetriesPassed',
  'escalations',
] as const;

export type Tally = Record<(typeof COUNTS)[number], number>;

/** For each turn that ran a check: the moment of the first, then `COUNTS` in order. */
export type DiagnosisDigest = { turns: [moment: string, ...counts: number[]][] };

const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

/** Adds up transcripts' digests. A turn that forks share counts once, as the one that went furthest. */
export function tallyOf(digests: readonly (Partial<DiagnosisDigest> | undefined)[]): Tally {
  const turns = new Map<string, number[]>();
  for (const [moment, ...counts] of digests.flatMap((digest) => digest?.turns ?? [])) {
    if (sum(counts) >= sum(turns.get(moment) ?? [])) turns.set(moment, counts);
  }
  const rows = [...turns.values()];
  return Object.fromEntries(COUNTS.map((name, at) => [name, sum(rows.map((counts) => counts[at] ?? 0))])) as Tally;
}

export const NO_TALLY: Readonly<Tally> = tallyOf([]);
