import type { Example } from '../eval-set/schema';

/** `model` only where no person's label stands behind the verdict. */
export function sourceOf({ labels }: Example): 'human' | 'model' | 'unknown' {
  return labels.some(({ source }) => source === 'human') ? 'human' : labels.length ? 'model' : 'unknown';
}

type Column = {
  type: 'string' | 'bool' | 'float64';
  of(example: Example): string | boolean | number | null | undefined;
};

/** The flat columns that the CSV and the Hugging Face folder share. */
export const COLUMNS: Record<string, Column> = {
  id: { type: 'string', of: (example) => example.id },
  split: { type: 'string', of: (example) => example.split },
  mechanism: { type: 'string', of: (example) => example.mechanism },
  verdict: { type: 'string', of: (example) => example.verdict },
  should_fire: { type: 'bool', of: (example) => example.shouldFire },
  label_source: { type: 'string', of: sourceOf },
  reason: { type: 'string', of: (example) => example.fire?.reason },
  expected_reason: { type: 'string', of: (example) => example.expectedReason },
  message: { type: 'string', of: (example) => example.fire?.message },
  queue: { type: 'string', of: (example) => example.sampledFrom.queue },
  probability: { type: 'float64', of: (example) => example.sampledFrom.probability },
  labelled_share: { type: 'float64', of: (example) => example.sampledFrom.labelledShare },
  agent: { type: 'string', of: (example) => example.transcript?.agent },
  model: { type: 'string', of: (example) => example.transcript?.model },
  project: { type: 'string', of: (example) => example.transcript?.project },
  family: { type: 'string', of: (example) => example.transcript?.family },
  transcript_id: { type: 'string', of: (example) => example.transcriptId },
  moment: { type: 'string', of: (example) => example.moment },
  group_id: { type: 'string', of: (example) => example.groupId },
};

export function rowOf(example: Example): Record<string, string | boolean | number | null> {
  return Object.fromEntries(Object.entries(COLUMNS).map(([name, column]) => [name, column.of(example) ?? null]));
}
