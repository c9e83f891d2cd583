import { importSet } from '../../datasets/eval-set/import';
import { exampleLabels, targetOf } from '../../datasets/eval-set/rows';
import { inputFromBlob } from '../../formats';
import { newEntries } from '../../labels';
import type { Label } from '../../model/records';
import { targetId } from '../../model/target';
import type { Problem } from '../../model/transcript';
import type { PathedFile } from '../api';
import { explainFailure } from '../storage/failure';
import { writeEntries } from '../storage/journal';

export interface StoredSet {
  /** One for each example that could be read. */
  fireIds: string[];
  /** How many of those were new. */
  stored: number;
  labels: Label[];
  problems: Problem[];
}

/** Runs in a worker, since handing a whole set to the page or to storage is one long task. It stores all or none. */
export async function storeSet({ path, blob }: PathedFile, known: readonly { id: string }[]): Promise<StoredSet> {
  const { examples, problems } = await importSet(inputFromBlob(path, blob));
  const entries = newEntries(
    known,
    examples.map((document) => ({ id: document.id, document })),
  );
  await writeEntries('examples', entries).catch((error: unknown) => {
    throw new Error(`It was not saved. ${explainFailure(error)}`);
  });
  return {
    fireIds: examples.map((example) => targetId(targetOf(example))),
    stored: entries.length,
    labels: examples.flatMap(exampleLabels),
    problems,
  };
}
